import {
  type Body,
  isObject,
  type Json,
  type Label,
  LIMITS,
  type Note,
  type Reason,
  stringifyJson,
  type Trust,
} from '@cordon/protocol'
import { type Flow, taints } from '../flow.ts'
import type { Contract } from '../policy/contract.ts'
import { prepared } from '../policy/prepare.ts'
import { structureOf } from '../result/structure.ts'
import type { RunState } from '../state/index.ts'
import { lookUp } from '../state/packed-map.ts'
import type { Context, Outcome, Step } from '../step.ts'
import { concealFields } from './fields.ts'
import { Concealer, visibleFlow } from './handle.ts'

type Labelled = Outcome<'POST_TOOL'>

const CONCEALED: Reason = { code: 'concealed', message: 'untrusted content was replaced with handles' }
const READING: ReadonlySet<Contract['sink'] | undefined> = new Set(['NONE', 'FETCH', 'EXECUTE'] as const)

/** Adds concealment to the step that labels results. One that is refused taints the run, like any other. */
export function concealingResults(label: Step<'POST_TOOL'>): Step<'POST_TOOL'> {
  return (state, body, context) => {
    const record = lookUp(state.calls, body.callId)
    const contract = record && context.policy.tools.get(record.tool)
    if (!record?.concealed) return label(state, mayReadBack(state, contract) ? distrusted(body) : body, context)
    const outcome = label(state, body, context)
    if (outcome.decision.verdict !== 'allow') return outcome
    const result = outcome.reply?.result ?? body.result
    const hasFields = record.concealed === 'fields' && !body.isError && !(isObject(result) && result.isError)
    const [shown, concealer] = conceal(result, hasFields ? contract : undefined, context)
    return withHandles(outcome, reshape(shown, result), concealer, body.label?.trust)
  }
}

/** What the run wrote without reading it may now come back through a tool that is otherwise trusted. */
function mayReadBack({ handles }: RunState, contract: Contract | undefined): boolean {
  return handles.stored && READING.has(contract?.sink)
}

function distrusted(body: Body<'POST_TOOL'>): Body<'POST_TOOL'> {
  return { ...body, label: { ...body.label, trust: 'UNTRUSTED_EXTERNAL' } }
}

/** An error, or a result that is not as its contract says, is concealed whole. */
function conceal(result: Json, contract: Contract | undefined, context: Context): [Json, Concealer] {
  const data = contract && structureOf(result, contract.result.format)
  if (contract && data !== undefined) {
    const concealer = new Concealer(context)
    const shown = concealFields(data, prepared(contract), concealer)
    if (concealer.size <= LIMITS.handles) return [shown, concealer]
  }
  const concealer = new Concealer(context)
  return [concealer.conceal(structureOf(result, 'text') ?? result), concealer]
}

/** Gives text for text, and an MCP result for an MCP result. */
function reshape(shown: Json, original: Json): Json {
  const text = typeof shown === 'string' ? shown : stringifyJson(shown)
  if (typeof original === 'string') return text
  if (!isObject(original) || !Array.isArray(original.content)) return shown
  const isMcp = original.content.every((block) => isObject(block) && typeof block.type === 'string')
  if (!isMcp) return shown
  const structured = original.structuredContent !== undefined && isObject(shown) && { structuredContent: shown }
  return { content: [{ type: 'text', text }], ...structured, ...(original.isError === true && { isError: true }) }
}

/** A tool that calls its own result untrusted means the shown fields too, and then the label stands as it is. */
function withHandles(outcome: Labelled, result: Json, concealer: Concealer, claimed: Trust = 'RECORD'): Labelled {
  const { author: _, ...label } = { ...outcome.reply?.label } as Label
  const { changes, concealed } = concealer.effects(label.sourceRef)
  const lifted = <F extends Partial<Flow> | Label>(flow: F): F => (taints(claimed) ? flow : visibleFlow(flow))
  const visible = (outcome.changes ?? []).map((one) => (one.label ? { ...one, label: lifted(one.label) } : one))
  return {
    ...outcome,
    decision: { verdict: 'allow', reasons: [CONCEALED, ...outcome.decision.reasons] },
    reply: { label: lifted(label), result },
    changes: [...visible, ...changes],
    notes: withSignal(outcome.notes, CONCEALED.code),
    evidence: { ...outcome.evidence, result },
    concealed,
  }
}

/** The notes, with one more signal on each label. */
export function withSignal(notes: Note[] | undefined, signal: string): Note[] | undefined {
  return notes?.map((note) =>
    note.type === 'label' ? { ...note, data: { ...note.data, signals: [...(note.data.signals ?? []), signal] } } : note,
  )
}
