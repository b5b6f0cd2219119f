import type { Reason, ReasonCode } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import { profileOf } from '../profile.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import type { Hold } from './request.ts'

/**
 * What the user's confirmation may lift, by the doubt that it settles. A code that is not here needs an approver.
 *
 * - `consent`: whether the user wants this action.
 * - `value`: where a value came from. The user's word counts only if the contract's `from` accepts the user.
 * - `unknown`: what the call does or whom it reaches. As `value`, and only if no `readers` could be passed by.
 */
const LIFTABLE: Partial<Record<ReasonCode, 'consent' | 'value' | 'unknown'>> = {
  not_requested: 'consent',
  already_done: 'consent',
  paste_suspected: 'consent',
  private_data: 'consent',
  instruction_file: 'consent',
  outside_workspace: 'consent',
  credential_file: 'consent',
  edited_code: 'consent',
  leaves_sandbox: 'consent',
  widens_sandbox: 'consent',
  ungrounded: 'value',
  ungrounded_amount: 'value',
  ungrounded_link: 'value',
  ungrounded_content: 'value',
  unvetted_recipient: 'value',
  unknown_tool: 'unknown',
  unknown_argument: 'unknown',
  unreadable_argument: 'unknown',
  missing_destination: 'unknown',
  unknown_command: 'unknown',
  dynamic_command: 'unknown',
}

/** Whether the run's own user may settle this hold. */
export function isConfirmable(call: Call, { reasons, needed }: Hold, state: RunState, { policy }: Context): boolean {
  if (!policy.document.approvals.confirm || needed > 1 || call.contract?.approval) return false
  if (!hasUser(call, state) || profileOf(state.run.profiles, policy).strictness !== 'standard') return false
  return reasons.every((reason) => isLiftable(reason, call))
}

/** A caller that never sees the prompt must say that it can reach the user. */
function hasUser({ body }: Call, { approvals: { prompt }, messages }: RunState): boolean {
  return !messages.delegated && (prompt === 'user' || (prompt !== 'untrusted' && body.attended === true))
}

function isLiftable({ code, path }: Reason, { contract, arguments: given, flow }: Call): boolean {
  const doubt = LIFTABLE[code]
  if (doubt === undefined || (doubt === 'unknown' && flow.readers.length > 0)) return false
  if (doubt === 'consent') return true
  const named = given.filter((argument) => argument.path === path)
  const froms =
    named.length > 0
      ? named.map(({ role, contract: own }) => own?.from ?? (role === 'content' ? undefined : contract?.from))
      : [contract?.from, ...Object.values(contract?.args ?? {}).map(({ from }) => from)]
  return froms.every((from) => from === undefined || from.includes('user'))
}
