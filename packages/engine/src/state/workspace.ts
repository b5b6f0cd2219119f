import type { Slice } from './slice.ts'

/** What people have opened to a coding agent's sandbox for the rest of the run. */
export interface WorkspaceState {
  hosts?: string[]
  folders?: string[]
}

export const workspace: Slice<WorkspaceState, WorkspaceState> = {
  initial: () => ({}),
  apply(state, change) {
    for (const key of ['hosts', 'folders'] as const)
      if (change[key]?.length) state[key] = [...new Set([...(state[key] ?? []), ...change[key]])]
  },
  inherit: () => [],
}
