import { z } from 'zod'
import { Role } from '../credentials.ts'
import { defineOperation } from './define.ts'

export const getEnvelopeKeys = defineOperation({
  name: 'getEnvelopeKeys',
  service: 'a2a',
  summary: 'Gives the public keys that verify envelopes, as a JSON Web Key Set that a peer can pin as it stands.',
  method: 'GET',
  path: '/v1/a2a/keys',
  roles: Role.options,
  input: z.strictObject({}),
  output: z.object({ tenant: z.string(), keys: z.array(z.record(z.string(), z.unknown())) }),
})
