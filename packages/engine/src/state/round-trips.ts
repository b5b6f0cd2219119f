import { type PackedMap, packedMap, store } from './packed-map.ts'
import type { Slice } from './slice.ts'

/** Where the value behind a mask came from, and so may return to. The value itself is kept apart from the log. */
export interface MaskHome {
  /** The name under which the value is stored. */
  stored: string
  tool: string
  location: string
  /** The fingerprints of the links that the value was part of. */
  links?: string[]
}

interface RoundTrips {
  masks: Map<string, MaskHome>
  /** Fingerprints of each link together with the location that held it, and of the lines of files that hold one. */
  held: PackedMap<true>
  /** The run has had an effect, so a file may hold what the model put there. */
  hasWritten: boolean
}

interface RoundTripsChange {
  masks?: [mask: string, home: MaskHome][]
  held?: string[]
  hasWritten?: boolean
}

/** What a run needs to put back what it has read. A mask works only in the run that was given it. */
export const roundTrips: Slice<RoundTrips, RoundTripsChange> = {
  initial: () => ({ masks: new Map(), held: packedMap(), hasWritten: false }),
  apply(state, { masks = [], held = [], hasWritten = false }) {
    for (const [mask, home] of masks) state.masks.set(mask, home)
    for (const key of held) store(state.held, key, true)
    state.hasWritten ||= hasWritten
  },
  inherit: ({ hasWritten }) => (hasWritten ? [{ hasWritten }] : []),
}
