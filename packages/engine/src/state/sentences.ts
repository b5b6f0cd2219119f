import type { Slice } from './slice.ts'

/** Fingerprints of the user's sentences, which a tainted run may store as memories without a review. */
export const sentences: Slice<Set<string>, string[]> = {
  initial: () => new Set(),
  apply(state, added) {
    for (const key of added) state.add(key)
  },
}
