import { LIMITS } from '@cordon/protocol'
import { type Grant, isFromHost } from '../consent/grant.ts'
import type { Slice } from './slice.ts'

/** One message that a person or an event sent to the run. */
export interface Turn {
  /** Its entry, whose evidence has its text. */
  id: string
  number: number
  /** A user wrote it, so a reader may see it. */
  isUsers: boolean
  /** It says more than yes or thanks. */
  isPrivate: boolean
  /** By tool, how many effects came after it. */
  effects: Record<string, number>
}

interface Consent {
  /** The latest ones. */
  turns: Turn[]
  /** No model is to read the latest message: one has, or none may. */
  isRead: boolean
  grants: Grant[]
  /** The keys of what the latest request quotes. */
  quotations: string[]
  /** The keys of the uses since that request, each with how often its call has failed. */
  used: Map<string, number>
  /** A child has the grants from words, and must learn when they end. */
  isLent: boolean
  /** What the host binds, for rules to read. */
  bound: Record<string, string>
}

interface ConsentChange {
  /** Ends the grants from the user's words. */
  end?: boolean
  turns?: Turn[]
  isRead?: boolean
  grants?: Grant[]
  /** The ids of grants that have expired. */
  drop?: string[]
  quotations?: string[]
  used?: string[]
  failed?: string[]
  effect?: string
  isLent?: boolean
  bound?: Record<string, string>
}

export const consent: Slice<Consent, ConsentChange> = {
  initial: () => ({
    turns: [],
    isRead: true,
    grants: [],
    quotations: [],
    used: new Map(),
    isLent: false,
    bound: {},
  }),
  apply(state, change) {
    if (change.end)
      Object.assign(state, {
        grants: state.grants.filter(isFromHost),
        quotations: [],
        used: new Map(),
        isLent: false,
        isRead: true,
      })
    if (change.turns) state.turns = [...state.turns, ...structuredClone(change.turns)].slice(-LIMITS.readerMessages)
    if (change.drop) state.grants = state.grants.filter(({ id }) => !change.drop?.includes(id))
    if (change.grants) state.grants = [...state.grants, ...change.grants]
    if (change.bound) state.bound = { ...change.bound, ...state.bound }
    for (const key of change.used ?? []) state.used.set(key, state.used.get(key) ?? 0)
    for (const key of change.failed ?? []) state.used.set(key, (state.used.get(key) ?? 0) + 1)
    const turn = state.turns.at(-1)
    if (turn && change.effect !== undefined)
      turn.effects = { ...turn.effects, [change.effect]: countOf(turn, change.effect) + 1 }
    state.quotations = change.quotations ?? state.quotations
    state.isRead = change.isRead ?? state.isRead
    state.isLent ||= change.isLent ?? false
  },
  /** A fork has the conversation, but none of its grants. */
  inherit: ({ turns, bound }) => [{ turns, bound }],
}

function countOf({ effects }: Turn, tool: string): number {
  return Object.hasOwn(effects, tool) ? (effects[tool] as number) : 0
}
