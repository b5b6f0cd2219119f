import { flowOf } from '../flow.ts'
import { isTainted, joinRun } from '../labels.ts'
import { lookUp } from '../state/packed-map.ts'
import { ALLOW, type Step } from '../step.ts'

/** Tells history that passed the run's hooks from history that did not. A tainted run has nothing to lose by either. */
export const transcript: Step<'TRANSCRIPT'> = (state, { add = [], check = [] }, { fingerprint }) => {
  if (isTainted(state)) return { decision: ALLOW, reply: { tainted: true } }
  const keyOf = (digest: string): string => fingerprint(`message\n${digest}`)
  const added = new Set(add.map(keyOf).filter((key) => !lookUp(state.transcript, key)))
  if (check.map(keyOf).every((key) => added.has(key) || lookUp(state.transcript, key)))
    return { decision: ALLOW, reply: { tainted: false }, changes: added.size > 0 ? [{ transcript: [...added] }] : [] }
  const unseen = joinRun(flowOf('host:unseen-content', { data: 'PUBLIC' }))
  return { decision: ALLOW, reply: { tainted: true }, changes: [unseen] }
}
