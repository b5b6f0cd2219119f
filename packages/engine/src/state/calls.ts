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
}

export const calls: Slice<Map<string, CallRecord>, [callId: string, record: CallRecord | 'answered']> = {
  initial: () => new Map(),
  apply(state, [callId, record]) {
    const known = state.get(callId)
    if (record !== 'answered') state.set(callId, record)
    else if (known) state.set(callId, { tool: known.tool, source: known.source, cases: known.cases, status: record })
  },
}
