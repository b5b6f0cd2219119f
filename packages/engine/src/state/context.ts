import type { Slice } from './slice.ts'

interface RunContext {
  /** Fingerprints of the documents that `PRE_MODEL` has shown, so that each counts as one read. */
  shown: Set<string>
  /** The ids of the run's checkpoints. */
  checkpoints: Set<string>
  /** A call that was allowed before this place in the log was judged under a policy or pins that have changed. */
  staleBefore: number
  /** The first source that the classifier flagged. */
  suspect: string | undefined
  /** The MCP servers whose tools a gateway offers in this very run. */
  servers: Set<string>
}

interface ContextChange {
  shown?: string[]
  checkpoint?: string
  staleBefore?: number
  suspect?: string
  server?: string
}

export const context: Slice<RunContext, ContextChange> = {
  initial: () => ({ shown: new Set(), checkpoints: new Set(), staleBefore: 0, suspect: undefined, servers: new Set() }),
  apply(state, { shown = [], checkpoint, staleBefore = 0, suspect, server }) {
    if (server !== undefined) state.servers.add(server)
    for (const key of shown) state.shown.add(key)
    if (checkpoint !== undefined) state.checkpoints.add(checkpoint)
    state.staleBefore = Math.max(state.staleBefore, staleBefore)
    state.suspect ??= suspect
  },
  inherit: ({ suspect }) => (suspect === undefined ? [] : [{ suspect }]),
}
