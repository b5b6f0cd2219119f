import { A2A_REASONS } from './a2a.ts'
import { APPROVAL_REASONS } from './approvals.ts'
import { CHECK_REASONS } from './checks.ts'
import { CONTEXT_REASONS } from './context.ts'
import { DECISION_REASONS } from './decision.ts'
import { MEMORY_REASONS } from './memory.ts'
import { PIN_REASONS } from './pins.ts'
import { REQUEST_REASONS } from './request.ts'
import { WORKSPACE_REASONS } from './workspace.ts'

/** Every reason code. The sentence holds no one's text, so it is what a model is told. */
export const REASONS = {
  ...REQUEST_REASONS,
  ...DECISION_REASONS,
  ...CHECK_REASONS,
  ...WORKSPACE_REASONS,
  ...APPROVAL_REASONS,
  ...MEMORY_REASONS,
  ...PIN_REASONS,
  ...CONTEXT_REASONS,
  ...A2A_REASONS,
} as const

export type ReasonCode = keyof typeof REASONS
