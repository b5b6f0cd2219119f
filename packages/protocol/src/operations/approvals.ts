import { z } from 'zod'
import { Approval, ApprovalPreview, ApprovalStatus } from '../approvals.ts'
import { Role } from '../credentials.ts'
import { Id, Name } from '../fields.ts'
import { LIMITS } from '../limits.ts'
import { defineOperation } from './define.ts'
import { PAGING } from './paging.ts'

const READERS = ['approver', 'analyst', 'admin'] as const
const DECIDERS = ['approver', 'admin'] as const

const id = Name.describe('The id of the approval.')
const comment = z.string().max(LIMITS.remarkLength).optional().describe('Kept as evidence. No agent sees it.')

export const listApprovals = defineOperation({
  name: 'listApprovals',
  service: 'policy',
  summary: 'Lists approvals.',
  method: 'GET',
  path: '/v1/approvals',
  roles: READERS,
  input: z.strictObject({
    status: z
      .enum([...ApprovalStatus.options, 'granted', 'all'])
      .default('pending')
      .describe('`granted`: with a grant that is in force.'),
    order: z.enum(['newest', 'oldest']).default('newest').describe('Which come first.'),
    run: Id.optional(),
    ...PAGING,
  }),
  output: z.object({
    items: z.array(Approval),
    next: z.string().optional().describe('Absent on the last page.'),
    waiting: z.int().describe("How many of the tenant's calls are pending in all."),
  }),
})

export const getApproval = defineOperation({
  name: 'getApproval',
  service: 'policy',
  summary: 'Shows a held call: every argument in full, with its origin.',
  method: 'GET',
  path: '/v1/approvals/:id',
  roles: READERS,
  input: z.strictObject({ id }),
  output: ApprovalPreview,
})

export const getApprovalStatus = defineOperation({
  name: 'getApprovalStatus',
  service: 'policy',
  summary: 'Reads or waits on the status of an approval. An agent sees only its own.',
  method: 'GET',
  path: '/v1/approvals/:id/status',
  roles: ['runtime', ...READERS],
  input: z.strictObject({
    id,
    waitMs: z.coerce
      .number()
      .int()
      .min(0)
      .max(LIMITS.approvalWaitMs)
      .default(0)
      .describe('How long to hold the answer back while the approval is pending.'),
  }),
  output: Approval.pick({ id: true, status: true, expiresAt: true }),
})

export const approveApproval = defineOperation({
  name: 'approveApproval',
  service: 'policy',
  summary: 'Approves one held call, once.',
  method: 'POST',
  path: '/v1/approvals/:id/approve',
  roles: DECIDERS,
  input: z.strictObject({ id, comment }),
  output: Approval,
})

export const refuseApproval = defineOperation({
  name: 'refuseApproval',
  service: 'policy',
  summary: 'Refuses a held call. The run is denied the same call from then on.',
  method: 'POST',
  path: '/v1/approvals/:id/refuse',
  roles: DECIDERS,
  input: z.strictObject({ id, comment }),
  output: Approval,
})

export const grantApproval = defineOperation({
  name: 'grantApproval',
  service: 'policy',
  summary: 'Approves a held call, and further calls of its tool to its destinations in its run.',
  method: 'POST',
  path: '/v1/approvals/:id/grant',
  roles: DECIDERS,
  input: z.strictObject({
    id,
    comment,
    seconds: z.number().int().min(1).max(LIMITS.grantSeconds).default(900).describe('How long the grant lasts.'),
    uses: z.number().int().min(1).max(LIMITS.grantUses).default(10).describe('How many further calls it covers.'),
  }),
  output: Approval,
})

export const revokeApproval = defineOperation({
  name: 'revokeApproval',
  service: 'policy',
  summary: 'Withdraws an unspent approval, its grant, or a refusal.',
  method: 'POST',
  path: '/v1/approvals/:id/revoke',
  roles: DECIDERS,
  input: z.strictObject({ id, comment }),
  output: Approval,
})

export const getPermitKeys = defineOperation({
  name: 'getPermitKeys',
  service: 'policy',
  summary: 'Gives the public keys that verify permits, as a JSON Web Key Set.',
  method: 'GET',
  path: '/v1/permits/keys',
  roles: Role.options,
  input: z.strictObject({}),
  output: z.object({ keys: z.array(z.record(z.string(), z.unknown())) }),
})

export const APPROVAL_OPERATIONS = [
  listApprovals,
  getApproval,
  getApprovalStatus,
  approveApproval,
  refuseApproval,
  grantApproval,
  revokeApproval,
  getPermitKeys,
]
