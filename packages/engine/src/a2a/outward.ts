import type { Json, Reason, Spend } from '@cordon/protocol'
import type { Check } from '../call/call.ts'
import { readCall } from '../call/read.ts'
import { permittedPlaces } from '../checks/arguments.ts'
import { nothingRestricted, withinAudience } from '../checks/audience.ts'
import { groundedContent } from '../checks/content.ts'
import { noApprovalDemanded } from '../checks/demands.ts'
import { notContained, permittedSink } from '../checks/scope.ts'
import { notSuspected } from '../classifier/check.ts'
import { containment } from '../controls.ts'
import { applyBudgets, lineSpends } from '../history/budgets.ts'
import { Contract } from '../policy/contract.ts'
import { applyRules } from '../rules/apply.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import type { Peer } from './schema.ts'

/** To rules, budgets and containments, a message to a peer is a call of this tool. */
const TOOL = 'a2a:send'
const CONTRACT = Contract.parse({
  sink: 'SEND',
  args: { to: { role: 'destination', kind: 'agent' }, message: { role: 'content' } },
})

/** The policy's pin grounds the destination, so that needs no check. */
const CHECKS: Check[] = [
  notContained,
  permittedSink,
  permittedPlaces,
  nothingRestricted,
  withinAudience,
  groundedContent,
  noApprovalDemanded,
  notSuspected,
]

export interface Outward {
  name: string
  peer: Peer
  to: string
  message: Json
}

/** Judges a message to another fabric as an outward sink. What would hold a tool call denies it. */
export function judgeOutward(
  { name, peer, to, message }: Outward,
  state: RunState,
  context: Context,
): { reasons: Reason[]; spends: Spend[] } {
  const call = readCall(state, { callId: context.id, tool: TOOL, args: { to, message } }, context, {
    contract: CONTRACT,
  })
  const rules = applyRules(call, state, context)
  const budgets = applyBudgets(call, state, context)
  const turns = lineSpends(`turns ${name}`, { amount: 1, limit: peer.turns }, state, context)
  const reasons = [
    containment(context, 'destination', [name]),
    ...CHECKS.flatMap((check) => check(call, state, context)),
    ...rules.matches.filter(({ rule }) => rule.mode === 'enforce').map(({ reason }) => reason),
    ...budgets.denials,
  ].filter((reason) => reason !== undefined)
  if (peer.data === 'PUBLIC' && call.flow.privateReads > 0)
    reasons.push({
      code: 'peer_data_class',
      message: `${name} may get only PUBLIC data; write from a run that has read no other`,
    })
  if (turns.some(({ key }) => context.exhausted.has(key)))
    reasons.push({ code: 'turn_limit', message: `a task may send ${name} ${peer.turns} messages; see its \`turns\`` })
  return { reasons, spends: [...rules.spends, ...budgets.spends, ...turns] }
}
