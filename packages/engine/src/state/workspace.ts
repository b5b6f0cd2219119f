import type { Slice } from './slice.ts'

/** Whether someone outside a coding agent's project may have had a hand in its files. */
export interface WorkspaceState {
  /** The first source of content from outside the project. */
  outside?: string
  /** The run has written a file since. */
  edited?: true
}

export const workspace: Slice<WorkspaceState, WorkspaceState> = {
  initial: () => ({}),
  apply(state, change) {
    state.outside ??= change.outside
    state.edited ??= change.edited
  },
  inherit: (state) => (state.outside ? [{ ...state }] : []),
}
