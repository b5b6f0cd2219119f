import { flowOf } from '../flow.ts'
import { digestOf, joinRun, makeLabel } from '../labels.ts'
import { ALLOW, type Step } from '../step.ts'

export const postTool: Step<'POST_TOOL'> = (state, { callId, result }, context) => {
  const sourceRef = state.calls.get(callId)?.source ?? 'tool:unknown'
  const flow = flowOf(sourceRef, {})
  const label = makeLabel(flow, { sourceRef, contentRole: 'DATA', digest: digestOf(result) }, context)
  const notes = [{ type: 'label' as const, data: { label, callId } }]
  return { decision: ALLOW, reply: { label }, changes: [joinRun(flow)], notes, evidence: { result } }
}
