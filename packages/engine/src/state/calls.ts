import type { ReadFrom } from '../round-trip/location.ts'
import type { Query } from './matches.ts'
import { lookUp, type PackedMap, packedMap, store } from './packed-map.ts'
import type { Slice } from './slice.ts'

/** What `POST_TOOL` needs to know of the call that a result answers. */
export interface CallRecord {
  tool: string
  /** The `sourceRef` of its result. */
  source: string
  status: 'held' | 'allowed' | 'answered'
  /** The places in the contract's `result.when` that its arguments matched. */
  cases?: number[]
  /** Who chose what it returns, if not the user: someone who wrote in, or a tainted model. */
  steered?: 'sender' | 'model'
  /** Fingerprints of the values in its arguments, which its result may only be echoing. */
  echoes?: string[]
  /** How much of its result is to be replaced with handles. */
  concealed?: 'fields' | 'whole'
  /** The fingerprint of the one site that it reads. */
  site?: string
  from?: ReadFrom
  /** What it looks up, if its result may hold records. */
  query?: Query
  /** The keys of the values that it is keyed by, which what it finds belongs to. */
  owners?: string[]
  /** The keys of the uses that it took from a grant, if a failure gives them back. */
  used?: string[]
}

export const calls: Slice<PackedMap<CallRecord>, [callId: string, record: CallRecord | 'answered']> = {
  initial: packedMap,
  apply(state, [callId, record]) {
    if (record !== 'answered') return store(state, callId, record)
    const known = lookUp(state, callId)
    if (known) store(state, callId, { tool: known.tool, source: known.source, cases: known.cases, status: record })
  },
}
