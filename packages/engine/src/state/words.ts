import type { Slice } from './slice.ts'

/** Fingerprints of the user's words and of each pair of neighbours, and of the words in records. */
interface Words {
  user: Set<string>
  record: Set<string>
}

export const words: Slice<Words, { user?: string[]; record?: string[] }> = {
  initial: () => ({ user: new Set(), record: new Set() }),
  apply(state, change) {
    for (const key of change.user ?? []) state.user.add(key)
    for (const key of change.record ?? []) state.record.add(key)
  },
  inherit: ({ user, record }) => [{ user: [...user], record: [...record] }],
}
