import type { Slice } from './slice.ts'

/** By seal, the type of each value that may not leave the run. A seal finds its value without holding it. */
export const seals: Slice<Map<string, string>, [seal: string, type: string][]> = {
  initial: () => new Map(),
  apply(state, change) {
    for (const [seal, type] of change) state.set(seal, type)
  },
  inherit: (state) => (state.size > 0 ? [[...state]] : []),
}
