import { type Body, type Label, REASONS, type ReasonCode, stringifyJson } from '@cordon/protocol'
import { flowOf } from '../flow.ts'
import { withSignal } from '../handles/result.ts'
import { joinRun } from '../labels.ts'
import type { RunState } from '../state/index.ts'
import type { Context, Outcome } from '../step.ts'
import { postTool } from '../steps/post-tool.ts'

type Labelled = Outcome<'POST_TOOL'>
type Labelling = (state: RunState, body: Body<'POST_TOOL'>, context: Context) => Labelled | Promise<Labelled>

export interface Classifier {
  /** Whether the text looks like an injection. It rejects if it cannot tell. */
  flags: (text: string) => Promise<boolean>
  /** The text leaves the fabric, so it is never given what may not go to a model. */
  remote: boolean
}

/** `POST_TOOL`, with a classifier's look at what the model is about to see. It never changes this hook's verdict. */
export function classifiedPostTool(classifier: Classifier | undefined, step: Labelling = postTool): Labelling {
  if (!classifier) return step
  return async (state, body, context) => {
    const outcome = await step(state, body, context)
    const { label, result = body.result } = outcome.reply ?? {}
    if (outcome.decision.verdict !== 'allow' || !label) return outcome
    if (classifier.remote && (label.data === 'RESTRICTED' || label.forbiddenSinks?.includes('MODEL'))) return outcome
    return classifier.flags(typeof result === 'string' ? result : stringifyJson(result)).then(
      (isFlagged) => (isFlagged ? suspected(outcome, label) : outcome),
      () => noted(outcome, 'classifier_unavailable'),
    )
  }
}

function suspected(outcome: Labelled, label: Label): Labelled {
  const flow = flowOf(label.sourceRef, { data: 'PUBLIC' })
  return {
    ...noted(outcome, 'injection_suspected'),
    reply: { ...outcome.reply, label: { ...label, trust: flow.trust, taint: flow.taint } },
    changes: [...(outcome.changes ?? []), { ...joinRun(flow), context: { suspect: label.sourceRef } }],
  }
}

function noted(outcome: Labelled, code: ReasonCode): Labelled {
  const reasons = [...outcome.decision.reasons, { code, message: REASONS[code] }]
  return { ...outcome, decision: { ...outcome.decision, reasons }, notes: withSignal(outcome.notes, code) }
}
