import { type PackedMap, packedMap, store } from './packed-map.ts'
import type { Slice } from './slice.ts'

/** Fingerprints of the messages whose content the run's label accounts for. */
export const transcript: Slice<PackedMap<true>, string[]> = {
  initial: packedMap,
  apply(state, added) {
    for (const key of added) store(state, key, true)
  },
}
