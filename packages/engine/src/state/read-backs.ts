import type { Slice } from './slice.ts'

export interface AwaitedReadBack {
  /** The tool whose effect is to be confirmed. */
  tool: string
  /** When it counts as missing. */
  dueAt: number
  /** By JSONPath, the fingerprint of the value that must be there. */
  expected: [path: string, fingerprint: string][]
}

/** By call id, oldest first. */
export const readBacks: Slice<Map<string, AwaitedReadBack>, [callId: string, awaited: AwaitedReadBack | 'closed']> = {
  initial: () => new Map(),
  apply(state, [callId, awaited]) {
    if (awaited === 'closed') state.delete(callId)
    else state.set(callId, awaited)
  },
}
