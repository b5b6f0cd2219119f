import type { Slice } from './slice.ts'

interface History {
  /** By tool, how many of its calls were allowed. */
  calls: Map<string, number>
  /** The tools that have returned without an error. */
  succeeded: Set<string>
}

export const history: Slice<History, { called?: string; times?: number; succeeded?: string }> = {
  initial: () => ({ calls: new Map(), succeeded: new Set() }),
  apply(state, { called, times = 1, succeeded }) {
    if (called !== undefined) state.calls.set(called, (state.calls.get(called) ?? 0) + times)
    if (succeeded !== undefined) state.succeeded.add(succeeded)
  },
  inherit: ({ calls, succeeded }) =>
    Array.from(calls, ([called, times]) => ({ called, times, succeeded: succeeded.has(called) ? called : undefined })),
}
