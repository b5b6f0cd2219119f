import {
  ALLOW,
  type Change,
  type Context,
  entriesOf,
  flowOf,
  inheritance,
  joinRun,
  type RunState,
  runFlow,
} from '@cordon/engine'
import { type Body, CordonError, parseEntryId, type Reason } from '@cordon/protocol'
import { type Fabric, type HookHandler, offloaded, type Plan } from '@cordon/runtime'
import { cannotBranch, type OtherRun } from './branch.ts'
import { type Position, positionOf, verifyPosition } from './checkpoint-token.ts'
import { denied } from './denied.ts'
import { labelSummary } from './summary.ts'

type Result = Plan<'CHECKPOINT'>

const INVALID: Reason = { code: 'checkpoint_invalid', message: 'the token is altered, or its key is not known here' }
const FOREIGN: Reason = {
  code: 'checkpoint_foreign',
  message: "the token is another run's, agent's or tenant's; `resume` takes this run's, and `fork` the same agent's",
}
const UNKNOWN: Reason = { code: 'checkpoint_unknown', message: "the run's log has lost the entry of this checkpoint" }
const STALE: Reason = {
  code: 'checkpoint_stale',
  message: 'the policy or the pins have changed; send each call that has not run to PRE_TOOL again',
}

const summarise = offloaded('CHECKPOINT', labelSummary)

export function checkpointHandler({ keys, runs }: Pick<Fabric, 'keys' | 'runs'>): HookHandler<'CHECKPOINT'> {
  /** What the token in the body makes of the run, and for a fork its parent. */
  const follow = async (state: RunState, body: Body<'CHECKPOINT'>, context: Context): Promise<[Result, OtherRun?]> => {
    const token = body.resume ?? body.fork
    if (token === undefined) return [{ decision: ALLOW }]
    const from = await verifyPosition(keys, token)
    if (!from) return [denied(INVALID)]
    if (from.tenant !== context.tenant || from.sub !== context.agent) return [denied(FOREIGN)]
    if (body.resume !== undefined) return [resume(state, from, context)]
    const parent = await runs.read({ tenant: context.tenant, run: from.run })
    return [fork(state, from, parent, context), parent]
  }
  return async (state, body, context) => {
    if (body.resume !== undefined && body.fork !== undefined)
      throw new CordonError('invalid_request', 'give `resume` or `fork`, not both', { path: 'fork' })
    const [plan, parent] = await follow(state, body, context)
    if (plan.decision.verdict !== 'allow') return plan
    const summary = await summarise(parent?.state ?? state, body, context)
    if (summary.decision.verdict !== 'allow') return summary
    const position = positionOf(context)
    return {
      ...plan,
      reply: { ...plan.reply, checkpoint: await keys.sign('checkpoint', position), ...summary.reply },
      changes: [...(plan.changes ?? []), { context: { checkpoint: position.jti } }],
      evidence: summary.evidence,
      evidenceMasked: summary.evidenceMasked,
    }
  }
}

/** The run goes on from where its log stands, however old the token is. */
function resume(state: RunState, from: Position, context: Context): Result {
  if (from.run !== context.run) return denied(FOREIGN)
  if (!state.context.checkpoints.has(from.jti))
    return { ...denied(UNKNOWN), changes: [joinRun(flowOf('checkpoint:lost', {}))] }
  const changed = changedSince(from, context)
  const pending = entriesOf(state.calls).flatMap(([callId, { tool, status }]) =>
    status === 'allowed' ? [{ callId, tool }] : [],
  )
  if (changed.length === 0) return { decision: ALLOW, reply: { changed, pending } }
  return {
    decision: { verdict: 'allow', reasons: [STALE] },
    reply: { changed, pending },
    changes: [{ context: { staleBefore: parseEntryId(context.id).seq } }],
  }
}

/** A fork takes on its parent as that stands now, and not as it stood at the checkpoint. */
function fork(state: RunState, from: Position, parent: OtherRun, context: Context): Result {
  const reason = cannotBranch(state, from.run, parent.state, context)
  if (reason) return denied(reason)
  if (!parent.state.context.checkpoints.has(from.jti)) return denied(UNKNOWN)
  return {
    decision: ALLOW,
    reply: { changed: changedSince(from, context) },
    keyVersion: parent.keyVersion,
    changes: [
      { label: { sources: [...parent.state.label.sources] } },
      ...inheritance(parent.state, from.run),
      ...usedUp(parent.state),
    ],
    notes: [{ type: 'branch', data: { kind: 'fork', parent: from.run } }],
  }
}

/** What a fork must not get a second time: the ids of released calls, and a first prompt. */
function usedUp(parent: RunState): Change[] {
  const released = entriesOf(parent.calls).filter(([, { status }]) => status !== 'held')
  return [
    ...released.map(
      ([callId, { tool, source, cases }]): Change => ({ calls: [callId, { tool, source, cases, status: 'answered' }] }),
    ),
    ...(parent.run.prompted ? [] : [joinRun(runFlow(parent))]),
  ]
}

function changedSince(from: Position, context: Context): ('policy' | 'pins')[] {
  const now = positionOf(context)
  return (['policy', 'pins'] as const).filter((what) => from[what] !== now[what])
}
