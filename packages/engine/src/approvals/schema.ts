import { LIMITS, Name, ROUTE } from '@cordon/protocol'
import { z } from 'zod'
import { Duration } from '../history/duration.ts'

export const Approvers = z
  .int()
  .min(1)
  .max(LIMITS.approvers)
  .describe('How many different people must approve a held call.')

export const ApprovalSettings = z
  .strictObject({
    expiresIn: Duration.prefault('1h').describe('How long a held call can be approved and run.'),
    approvers: Approvers.default(1),
    confirm: z.boolean().default(true).describe("Whether a run's own user may confirm a held call."),
    deciders: z
      .array(z.strictObject({ ...ROUTE, people: z.array(Name).min(1).describe('The subjects of their credentials.') }))
      .default([])
      .describe('Who may decide which held calls. A call that no entry picks is open to every approver.'),
    grants: z.boolean().default(true).describe('Whether an approver may give a grant.'),
  })
  .prefault({})
  .describe('How held calls are approved.')
