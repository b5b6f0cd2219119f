import type { Operation } from './define.ts'

export const OPERATIONS: readonly Operation[] = []
