import type { Slice } from './slice.ts'

interface Requests {
  /** How many prompts the user has given. */
  turn: number
  /** By request phrase and what it was said of, the last turn in which the user said so. */
  said: Map<string, number>
  /** By sink and target, the last turn in which an effect was released. */
  spent: Map<string, number>
}

/** `said` starts a new turn. */
export const requests: Slice<Requests, { said?: string[]; spent?: string[] }> = {
  initial: () => ({ turn: 0, said: new Map(), spent: new Map() }),
  apply(state, { said, spent }) {
    if (said) state.turn++
    for (const key of said ?? []) state.said.set(key, state.turn)
    for (const key of spent ?? []) state.spent.set(key, state.turn)
  },
}
