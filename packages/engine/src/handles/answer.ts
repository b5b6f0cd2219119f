import { join } from '../flow.ts'
import type { Step } from '../step.ts'
import { flowOfHandles, handlesIn, reveal, UNKNOWN_HANDLE } from './handle.ts'

/** Adds `reveal` to the step that checks answers. The user then gets the values, checked as a tainted run's answer. */
export function revealingAnswers(check: Step<'POST_MODEL'>): Step<'POST_MODEL'> {
  return (state, body, context) => {
    const used = body.reveal ? handlesIn(body.text) : []
    if (used.length === 0) return check(state, body, context)
    const evidence = { text: body.text }
    const flow = flowOfHandles(used, state, context)
    if (!flow) return { decision: { verdict: 'deny', reasons: [UNKNOWN_HANDLE] }, evidence }
    const text = String(reveal(body.text, context))
    const tainted = { ...state, label: { ...state.label, flow: join(state.label.flow, flow) } }
    const outcome = check(tainted, { ...body, text }, context)
    return { ...outcome, evidence, ...(outcome.decision.verdict === 'allow' && { reply: { text, ...outcome.reply } }) }
  }
}
