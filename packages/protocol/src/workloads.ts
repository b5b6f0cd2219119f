import { z } from 'zod'
import { Id, Name } from './fields.ts'

export const ExchangedToken = z.object({
  token: z.string().describe('A `runtime` token. It cannot be renewed: exchange again.'),
  tenant: Id,
  agent: Id,
  credential: Name.describe('The id by which this workload is revoked. Every exchange gives the same one.'),
  expiresIn: z.int().describe('The seconds for which the token is good.'),
})
export type ExchangedToken = z.infer<typeof ExchangedToken>
