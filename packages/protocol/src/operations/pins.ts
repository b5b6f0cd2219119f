import { z } from 'zod'
import { ToolSink } from '../labels.ts'
import { LIMITS } from '../limits.ts'
import { PinRef, PinStatus, PinView, ServerName, ServerOffer } from '../pins.ts'
import { defineOperation } from './define.ts'

const DECIDERS = ['approver', 'admin'] as const

const Seen = z.strictObject({
  pins: z
    .array(PinRef)
    .min(1)
    .max(LIMITS.serverTools + 2)
    .describe('Each with the digest that the reviewer saw. If one is no longer on offer, nothing is decided.'),
})

export const listPins = defineOperation({
  name: 'listPins',
  service: 'policy',
  summary: 'Lists the definitions of tool servers and their tools, with what changed, in order of name.',
  method: 'GET',
  path: '/v1/pins',
  roles: ['analyst', ...DECIDERS],
  input: z.strictObject({
    status: z.enum([...PinStatus.options, 'all']).default('all'),
    server: ServerName.optional(),
    cursor: z.string().max(512).optional().describe('The `next` of the page before.'),
  }),
  output: z.object({ pins: z.array(PinView), next: z.string().optional() }),
})

export const offerPins = defineOperation({
  name: 'offerPins',
  service: 'policy',
  summary: 'Reports what a server offers, for review, and names the definitions that are not yet approved.',
  method: 'POST',
  path: '/v1/pins/offer',
  roles: DECIDERS,
  input: z.strictObject(ServerOffer.shape),
  output: z.object({
    pins: z.array(PinRef),
    unusable: z.array(z.string()).describe('Why some tools cannot be pinned.'),
    sinks: z.record(z.string(), ToolSink).describe('By tool, the sink of its contract in the policy in force.'),
  }),
})

export const approvePins = defineOperation({
  name: 'approvePins',
  service: 'policy',
  summary: 'Approves definitions, exactly as the reviewer saw them.',
  method: 'POST',
  path: '/v1/pins/approve',
  roles: DECIDERS,
  input: Seen,
  output: z.object({ decided: z.number() }),
})

export const rejectPins = defineOperation({
  name: 'rejectPins',
  service: 'policy',
  summary: 'Rejects definitions, or withdraws their approval.',
  method: 'POST',
  path: '/v1/pins/reject',
  roles: DECIDERS,
  input: Seen,
  output: z.object({ decided: z.number() }),
})

export const PIN_OPERATIONS = [listPins, offerPins, approvePins, rejectPins]
