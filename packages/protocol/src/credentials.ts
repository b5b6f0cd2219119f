import { z } from 'zod'
import { Id, Name } from './fields.ts'

export const Role = z
  .enum(['runtime', 'approver', 'analyst', 'admin', 'operator'])
  .describe('`runtime` is an agent, `admin` runs one tenant, and `operator` runs the platform.')
export type Role = z.infer<typeof Role>

export const Principal = z.object({
  tenant: Id,
  subject: Name.describe('The agent, or the person.'),
  role: Role,
  credential: Name.optional().describe('The id by which this credential, with its renewals, is revoked.'),
  run: Id.optional().describe('The only run that this credential may use.'),
})
export type Principal = z.infer<typeof Principal>
