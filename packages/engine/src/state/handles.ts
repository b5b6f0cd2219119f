import type { Slice } from './slice.ts'

/** What a run has let a quarantined reader do. */
export interface Reader {
  handles: string[]
  /** The fingerprint of the schema of its answer. */
  schema: string
}

interface Handles {
  /** By handle, the source of its value. The values are kept apart from the log. */
  sources: Map<string, string>
  /** The open readers, by the id of their run. */
  readers: Map<string, Reader>
  /** A concealed value has been written somewhere, from where a trusted tool could read it back. */
  stored: boolean
  /** Set if the run is itself a reader, with the number of private reads that it began with. */
  asReader?: { reads: number }
}

interface HandlesChange {
  given?: { source: string; handles: string[] }
  opened?: [run: string, reader: Reader]
  closed?: string
  stored?: boolean
  asReader?: Handles['asReader']
}

/** Handles are not inherited: each works only in the run that was given it. */
export const handles: Slice<Handles, HandlesChange> = {
  initial: () => ({ sources: new Map(), readers: new Map(), stored: false }),
  apply(state, { given, opened, closed, asReader, stored = false }) {
    if (given) for (const handle of given.handles) state.sources.set(handle, given.source)
    if (opened) state.readers.set(...opened)
    if (closed !== undefined) state.readers.delete(closed)
    state.asReader ??= asReader
    state.stored ||= stored
  },
  inherit: ({ stored }) => (stored ? [{ stored }] : []),
}
