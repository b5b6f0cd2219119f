import { maskJson } from '@cordon/inspect'
import type { Json, Reply } from '@cordon/protocol'
import { scanOptions } from './masking.ts'
import type { Step } from './step.ts'

const CONTENT = { POST_MODEL: 'text', POST_TOOL: 'result', SERVER_MESSAGE: 'content' } as const

/**
 * In observe mode, takes back all that a step changes in content but the masks of secrets. Its reasons still say what
 * enforcing would have changed. Content that it refuses goes on too, unless that is for a freeze.
 */
export function observing<H extends keyof typeof CONTENT>(hook: H, step: Step<H>): Step<H> {
  const field = CONTENT[hook]
  return (state, body, context) => {
    const outcome = step(state, body, context)
    if (context.policy.document.mode !== 'observe') return outcome
    const { decision, changes, notes, reply = {} } = outcome
    const has = (code: string): boolean => decision.reasons.some((reason) => reason.code === code)
    if (has('secret_masked') && decision.reasons.length === 1) return outcome

    const { [field]: _, ...rest } = reply as Record<string, unknown>
    const { value, findings } = maskJson(Reflect.get(body, field) as Json, scanOptions(state, context))
    // A secret that shows only once hidden text is gone can be masked only in that form.
    if (has('secret_masked') && findings.length === 0) return outcome
    const shown = Object.assign({} as Reply<H>, rest, findings.length > 0 && { [field]: value })
    if (decision.verdict === 'allow') return { ...outcome, reply: shown }
    return { ...outcome, unenforced: () => ({ changes, notes, reply: shown }) }
  }
}
