import { z } from 'zod'
import { defineOperation } from './define.ts'

export const renewToken = defineOperation({
  name: 'renewToken',
  service: 'api',
  summary: "Exchanges an agent's unexpired token for a fresh one, until its credential ends or is revoked.",
  method: 'POST',
  path: '/v1/tokens/renew',
  roles: ['runtime'],
  input: z.strictObject({ token: z.string().max(8192).describe('The token to renew: the one that the caller holds.') }),
  output: z.object({ token: z.string().describe('It has the same rights, credential id and length of life.') }),
})
