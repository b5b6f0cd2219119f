import { type Context, type Outcome, preTool, type RunState, voidKey } from '@cordon/engine'
import type { Body } from '@cordon/protocol'
import { type Fabric, type HookHandler, offloaded, type Plan } from '@cordon/runtime'
import { findRow, isVoid, linkTo } from './inbox.ts'
import { inboxRow, mirror } from './mirror.ts'
import { withPermit } from './permits.ts'

const decide = offloaded('PRE_TOOL', preTool)

/** A call that touches no approval and asks for no permit is decided with no I/O, and joins a shared commit. */
export function preToolHandler(fabric: Fabric): HookHandler<'PRE_TOOL'> {
  return async (state, body, context) => {
    const outcome = await decide(state, body, context)
    const isPlain = !body.permit && !outcome.reply?.approval && !outcome.notes?.some(({ type }) => type === 'approval')
    return isPlain ? outcome : complete(fabric, outcome, state, body, context)
  }
}

async function complete(
  fabric: Fabric,
  outcome: Outcome<'PRE_TOOL'>,
  state: RunState,
  body: Body<'PRE_TOOL'>,
  context: Context,
): Promise<Plan<'PRE_TOOL'>> {
  const id = reliedOn(outcome)
  // A containment that commits after this read changes the control version, so the entry would not commit.
  if (id !== undefined && isVoid(await findRow(fabric.db, context.tenant, id))) {
    const informed = { ...context, exhausted: new Set([...context.exhausted, voidKey(id)]) }
    return complete(fabric, await decide(state, body, informed), state, body, informed)
  }
  const plan = withInbox(fabric, outcome, context)
  return body.permit ? withPermit(fabric.keys, plan, body, context) : plan
}

/** The earlier approval that the outcome spends, uses the grant of, or waits on. */
function reliedOn({ notes = [], reply, opened }: Outcome<'PRE_TOOL'>): string | undefined {
  for (const { type, data } of notes)
    if (type === 'approval' && (data.action === 'spent' || data.action === 'grant_used')) return data.id
  return opened ? undefined : reply?.approval?.id
}

function withInbox(fabric: Fabric, outcome: Outcome<'PRE_TOOL'>, context: Context): Plan<'PRE_TOOL'> {
  const { notes = [], reply } = outcome
  const plan: Plan<'PRE_TOOL'> = {
    ...outcome,
    approval: inboxRow(outcome, context, fabric.db.vault.aliases(context.tenant)),
  }
  if (reply?.approval)
    plan.reply = { ...reply, approval: { ...reply.approval, url: linkTo(fabric, reply.approval.id) } }
  if (notes.some(({ type, data }) => type === 'approval' && data.action !== 'requested'))
    plan.writes = (tx): Promise<void> => mirror(tx, notes, { tenant: context.tenant })
  return plan
}
