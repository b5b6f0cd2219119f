export type { Heading, Letter } from './letter.ts'
export { type Arrival, ENVELOPE_ID_MS, ENVELOPE_SPEND, forgedEnvelope, messageReceive } from './receive.ts'
export { trustedKeys } from './schema.ts'
export { messageSend, type Unsealed } from './send.ts'
