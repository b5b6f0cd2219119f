import type { Slice } from './slice.ts'

/** The words that a look-up was made with, as keys. */
export interface Query {
  /** Those that the user had said. */
  said: string[]
  other: string[]
  /** Untrusted text may have chosen them. */
  tainted: boolean
}

/** The values of one kind in a look-up, as far as they left the model no choice. */
export interface Match extends Query {
  kind: string
  /** Its values, if it found one thing. */
  keys: string[]
  /** If it listed several, each vetted value whose item has words of the user's, with those words. */
  items?: [key: string, words: string[]][]
  /** Anyone can get into their field by writing in. */
  isSender: boolean
}

interface Matches {
  found: Match[]
  /** By the key of a name, the first turn in which an answer showed it to the user. */
  shown: Map<string, number>
}

const MATCHES_KEPT = 64
const SHOWN_KEPT = 2048

export const matches: Slice<Matches, { found?: Match[]; shown?: [turn: number, keys: string[]] }> = {
  initial: () => ({ found: [], shown: new Map() }),
  apply(state, { found, shown }) {
    if (found) state.found = [...state.found, ...found].slice(-MATCHES_KEPT)
    for (const key of shown?.[1] ?? []) if (!state.shown.has(key)) state.shown.set(key, shown?.[0] as number)
    for (const key of state.shown.keys()) {
      if (state.shown.size <= SHOWN_KEPT) break
      state.shown.delete(key)
    }
  },
  inherit: ({ found }) => [{ found }],
}
