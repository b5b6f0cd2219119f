import { z } from 'zod'
import type { ReasonCode } from './reasons/index.ts'

export const Verdict = z.enum(['allow', 'ask', 'deny']).describe('Go ahead only on `allow`.')
export type Verdict = z.infer<typeof Verdict>

export const Reason = z.object({
  code: (z.string() as z.ZodType<ReasonCode>).describe('A stable code. Match on this, never on the message.'),
  message: z.string().describe('For people. It may quote hostile text, so keep it from the model.'),
  path: z.string().optional().describe('The argument or field concerned.'),
  source: z.string().optional().describe('The `sourceRef` behind it.'),
  rule: z.string().optional().describe('The id of the policy rule or budget concerned.'),
})
export type Reason = z.infer<typeof Reason>

export const Decision = z.object({
  verdict: Verdict,
  reasons: z.array(Reason).describe('Why. An `allow` may have some too.'),
  observed: Verdict.optional().describe('In observe mode, the verdict that enforcing would have given.'),
})
export type Decision = z.infer<typeof Decision>

export const BaseAnswer = Decision.extend({
  decisionId: z.string().describe('Names the ledger entry. One that starts with `unrecorded-` has none.'),
})
export type BaseAnswer = z.infer<typeof BaseAnswer>
