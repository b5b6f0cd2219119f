import { z } from 'zod'
import { Scope } from '../controls.ts'
import { Name } from '../fields.ts'
import { Containment, Remark, Target } from '../response.ts'
import { defineOperation } from './define.ts'
import { PAGING, pageOf } from './paging.ts'

const responding = { service: 'incident', roles: ['analyst', 'admin'] } as const

export const listContainments = defineOperation({
  ...responding,
  name: 'listContainments',
  summary: 'Lists containments, newest first.',
  method: 'GET',
  path: '/v1/containments',
  input: z.strictObject({
    ...PAGING,
    state: z.enum(['active', 'all']).default('active'),
    scope: Scope.optional(),
    target: Target.optional(),
    recall: Name.optional().describe('Only those of this recall, or with `none` those that no recall made.'),
  }),
  output: pageOf(Containment),
})

export const contain = defineOperation({
  ...responding,
  name: 'contain',
  summary: 'Freezes or blocks one thing. Once this returns, nothing more is allowed to it. Repeating it is harmless.',
  method: 'POST',
  path: '/v1/containments',
  input: z.strictObject({
    scope: Scope,
    target: Target.optional().describe('Needed for every scope but `tenant`.'),
    reason: Remark.optional().describe('Why, for the record.'),
    incident: Name.optional().describe('The incident that it answers.'),
    force: z.boolean().optional().describe('Freeze an unknown name even if it is nearly one that is known.'),
  }),
  output: z.object({
    containment: Containment,
    voided: z.int().describe('Open approvals that it voided.'),
    warning: z.string().optional().describe('Says so if the fabric has never seen the target, and so stopped nothing.'),
  }),
})

export const undoContainment = defineOperation({
  ...responding,
  name: 'undoContainment',
  summary:
    'Lifts a containment on the record, and with the origin of a recall the whole recall. Voided approvals stay void.',
  method: 'POST',
  path: '/v1/containments/:id/undo',
  input: z.strictObject({ id: Name }),
  output: Containment,
})

export const CONTAINMENT_OPERATIONS = [listContainments, contain, undoContainment]
