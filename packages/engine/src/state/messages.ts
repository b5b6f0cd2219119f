import type { Slice } from './slice.ts'

/** A total that a delegation set for the run `run` and all that derives from it. */
export interface Cap {
  run: string
  /** `calls`, `turns`, or `budget` and the id of one. */
  name: string
  limit: number
}

/** What messages have made of a run. Every change narrows it. */
interface Messages {
  /** The agents whose messages began this run or its ancestors. */
  agents: string[]
  caps: Cap[]
  /** How many further levels of children there may be. */
  depth: number | undefined
  /** When the delegated task ends, in milliseconds since the epoch. */
  until: number | undefined
  /** A model handed the run its task, so no prompt of it is a user's. */
  delegated: boolean
  firstSender: string | undefined
  /** The users and bound values of its senders. They give it nothing, but keep it from relaying between two. */
  sendersBound: Record<string, string>
  /** Fingerprints of the texts received, which stay an agent's words if the host passes them on as a prompt. */
  heard: Set<string>
}

export const messages: Slice<Messages, Partial<Omit<Messages, 'heard'>> & { heard?: string[] }> = {
  initial: () => ({
    agents: [],
    caps: [],
    depth: undefined,
    until: undefined,
    delegated: false,
    firstSender: undefined,
    sendersBound: {},
    heard: new Set(),
  }),
  apply(state, { agents, caps, depth, until, delegated = false, firstSender, sendersBound, heard = [] }) {
    if (agents) state.agents = [...new Set([...state.agents, ...agents])]
    if (caps) state.caps = [...state.caps, ...caps]
    if (depth !== undefined) state.depth = Math.min(depth, state.depth ?? depth)
    if (until !== undefined) state.until = Math.min(until, state.until ?? until)
    state.delegated ||= delegated
    state.firstSender ??= firstSender
    if (sendersBound) state.sendersBound = { ...sendersBound, ...state.sendersBound }
    for (const key of heard) state.heard.add(key)
  },
  inherit: ({ heard, ...rest }) => (rest.firstSender === undefined ? [] : [{ ...rest, heard: [...heard] }]),
}
