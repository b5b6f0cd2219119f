import { type Body, REASONS, type Reason } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import { placesOf } from '../call/places.ts'
import { readCall } from '../call/read.ts'
import { resultFlow } from '../call/reads.ts'
import { prepared } from '../policy/prepare.ts'
import type { CallRecord } from '../state/calls.ts'
import type { Change, RunState } from '../state/index.ts'
import type { Context, Effects, Outcome } from '../step.ts'
import { flowOfHandles, handlesIn, reveal, UNKNOWN_HANDLE, visibleFlow } from './handle.ts'

type Decide = (call: Call, state: RunState, context: Context) => Outcome<'PRE_TOOL'>
type Release = Pick<Outcome<'PRE_TOOL'>, keyof Effects | 'reply'>

const UNDECLARED: Reason = {
  code: 'invalid_request',
  message: 'a call that uses a handle must set `handles`, since its result may repeat the value',
  path: 'handles',
}

/** After these, the value lies where another tool may read it. */
const STORING: ReadonlySet<Call['sink']> = new Set(['WRITE', 'PUBLISH', 'EXECUTE', undefined] as const)

/** Judges a call as the tool will get it. With a handle in it, that is as if a hijacked model had typed the value. */
export function decideWithHandles(
  decide: Decide,
  state: RunState,
  body: Body<'PRE_TOOL'>,
  context: Context,
): Outcome<'PRE_TOOL'> {
  const used = handlesIn(body.args)
  if (used.length === 0) {
    const call = readCall(state, body, context)
    const outcome = decide(call, state, context)
    const conceals = body.handles && call.contract?.result.conceal.length && context.policy.document.mode !== 'observe'
    return conceals ? onRelease(outcome, (release) => concealing(release, 'fields')) : outcome
  }
  const flow = body.handles ? flowOfHandles(used, state, context) : undefined
  if (!flow) return refused(body, body.handles ? UNKNOWN_HANDLE : UNDECLARED)

  const args = reveal(body.args, context)
  const call = unnamed(readCall(state, { ...body, args }, context, { flow }))
  const outcome = decide(call, state, context)
  const decision = { ...outcome.decision, reasons: outcome.decision.reasons.map(withoutQuotes) }
  // A card shows the values, so it goes only to a caller that has said that it shows cards to its user.
  if (!body.attended && !body.alias) delete outcome.reply?.confirm
  return onRelease({ ...outcome, decision }, (release) => {
    const { changes, ...rest } = concealing(release, isOnlyCarried(body, call) ? 'fields' : 'whole')
    const stored: Change[] = STORING.has(call.sink) ? [{ handles: { stored: true } }] : []
    return { ...rest, changes: [...(changes ?? []), ...stored], reply: { args, ...release.reply } }
  })
}

function refused({ callId, tool, args }: Body<'PRE_TOOL'>, reason: Reason): Outcome<'PRE_TOOL'> {
  return { decision: { verdict: 'deny', reasons: [reason] }, call: { callId, tool }, evidence: { tool, args } }
}

/** A source is named after its arguments, and that name reaches events and the model. */
function unnamed(call: Call): Call {
  const source = `tool:${call.body.tool}:concealed`
  return {
    ...call,
    reads: { ...call.reads, source, flow: resultFlow(source, call.contract?.result, call.reads.cases) },
  }
}

function withoutQuotes(reason: Reason): Reason {
  return { ...reason, message: `${reason.path ? `${reason.path}: ` : ''}${REASONS[reason.code]}` }
}

/** Whether the handles are mere content of an effect. Anywhere else, their author has a say in what comes back. */
function isOnlyCarried({ args }: Body<'PRE_TOOL'>, { contract, sink }: Call): boolean {
  if (!contract || sink === 'NONE' || sink === 'FETCH' || sink === 'EXECUTE') return false
  return placesOf(args, prepared(contract).tree).every(
    (place) => place.contract?.role === 'content' || handlesIn(place.raw).length === 0,
  )
}

/** Changes what happens if the call goes ahead, whether it is allowed or only observed. */
function onRelease(outcome: Outcome<'PRE_TOOL'>, change: (release: Release) => Release): Outcome<'PRE_TOOL'> {
  const { decision, unenforced } = outcome
  if (decision.verdict === 'allow') return { ...outcome, ...change(outcome) }
  return unenforced ? { ...outcome, unenforced: () => change(unenforced()) } : outcome
}

function concealing(release: Release, concealed: CallRecord['concealed']): Release {
  const changes = release.changes?.map(
    ({ label, calls, ...rest }): Change => ({
      ...rest,
      ...(label && { label: visibleFlow(label) }),
      ...(calls && { calls: [calls[0], { ...(calls[1] as CallRecord), concealed }] }),
    }),
  )
  return { ...release, changes }
}
