import type { Slice } from './slice.ts'

/** A private read that untrusted text may have steered. */
export interface SteeredRead {
  tool: string
  source: string
  /** Whose word its arguments rest on: only the host's, or only the user's, the host's and records'. */
  keyedBy?: 'host' | 'user' | undefined
  /** The keys of the words of its arguments. */
  words: string[]
  /** The keys of the values that came with all of its result, such as the sender of its one mail. */
  owners?: string[] | undefined
}

interface Reads {
  /** How many of the run's private reads are accounted for: they are in `steered`, or need not be. */
  count: number
  /** By call id. */
  steered: Map<string, SteeredRead>
}

interface ReadsChange {
  count?: number
  steered?: [callId: string, read: SteeredRead][]
  owners?: [callId: string, keys: string[]]
}

export const reads: Slice<Reads, ReadsChange> = {
  initial: () => ({ count: 0, steered: new Map() }),
  apply(state, { count = 0, steered = [], owners }) {
    state.count += count
    for (const [callId, read] of steered) state.steered.set(callId, read)
    const read = owners && state.steered.get(owners[0])
    if (read) state.steered.set(owners[0], { ...read, owners: owners[1] })
  },
  // A child's calls may have the same ids.
  inherit: ({ count, steered }) => [{ count, steered: Array.from(steered, ([id, read]) => [`\n${id}`, read]) }],
}
