import { APPROVAL_OPERATIONS } from './approvals.ts'
import type { Operation } from './define.ts'

export const OPERATIONS: readonly Operation[] = [...APPROVAL_OPERATIONS]
