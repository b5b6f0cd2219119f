import type { Check } from '../call/call.ts'

/** They deny, in every run, and no approval lifts them. */
export const HARD_CHECKS: Check[] = [
  ({ body }, state) =>
    (state.calls.get(body.callId)?.status ?? 'held') === 'held'
      ? []
      : [{ code: 'duplicate_call', message: 'this call id was allowed before', path: 'callId' }],
]

/** They ask. */
export const ASK_CHECKS: Check[] = [
  ({ guarded, sink }) => (guarded && sink !== 'NONE' ? [{ code: 'ungrounded', message: 'the run is tainted' }] : []),
]
