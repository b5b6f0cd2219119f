import type { Slice } from './slice.ts'

/** What the host has said of the run. Every change narrows it, or fills in what was unset. */
interface Run {
  owner: string | undefined
  /** The end user that the run acts for. */
  user: string | undefined
  /** Whether the run's label accounts for its prompt. */
  prompted: boolean
  /** The host has said that the task is over. */
  closed: boolean
  /** The runs that it derives from, the root first. */
  ancestors: string[]
  /** Every one of these applies. With none, `default` does. */
  profiles: string[]
  /** Lists of tool patterns from the host. A tool must match every list. */
  toolLists: string[][]
  /** By name, the fingerprint of each value that the host binds. */
  bound: Map<string, string>
}

interface RunChange {
  owner?: string
  user?: string
  prompted?: boolean
  closed?: boolean
  ancestors?: string[]
  profiles?: string[]
  toolLists?: string[][]
  bound?: [name: string, fingerprint: string][]
}

export const run: Slice<Run, RunChange> = {
  initial: () => ({
    owner: undefined,
    user: undefined,
    prompted: false,
    closed: false,
    ancestors: [],
    profiles: [],
    toolLists: [],
    bound: new Map(),
  }),
  apply(state, change) {
    state.owner ??= change.owner
    state.user ??= change.user
    state.prompted ||= change.prompted ?? false
    state.closed ||= change.closed ?? false
    if (change.ancestors) state.ancestors = [...new Set([...state.ancestors, ...change.ancestors])]
    if (change.profiles) state.profiles = [...new Set([...state.profiles, ...change.profiles])]
    for (const list of change.toolLists ?? [])
      if (!state.toolLists.some((held) => held.join('\n') === list.join('\n'))) state.toolLists.push(list)
    for (const [name, value] of change.bound ?? []) if (!state.bound.has(name)) state.bound.set(name, value)
  },
  inherit: ({ user, prompted, profiles, toolLists, bound }) => [
    { user, prompted, profiles, toolLists, bound: [...bound] },
  ],
}
