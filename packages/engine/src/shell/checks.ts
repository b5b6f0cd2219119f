import type { Reason } from '@cordon/protocol'
import type { Call, Check } from '../call/call.ts'
import { quote } from '../checks/explain.ts'
import { taints } from '../flow.ts'
import type { Policy } from '../policy/index.ts'
import type { RunState } from '../state/index.ts'
import type { WorkspaceState } from '../state/workspace.ts'
import type { Context, Effects } from '../step.ts'
import type { ArgumentAction } from './actions.ts'
import { mayPick } from './globs.ts'
import type { Touch, Work } from './work.ts'

export const noReadOnlyFiles: Check = ({ work }, _state, { policy }) =>
  (work?.touches ?? [])
    .filter(
      ({ does, value }) => does === 'write' && policy.audiences.of(policy.document.readOnlyFiles, 'deny').has(value),
    )
    .map((touch) => about(touch, 'read_only_file', 'is listed under `readOnlyFiles`; change it yourself'))

/** The flow checks of a coding agent's call. They cover reads too, since a workspace bounds those as well. */
export const withinWorkspace: Check = (call, state, context) => {
  const { work, guarded } = call
  if (!work || !guarded) return []
  return [
    ...work.actions.flatMap((action) => judgeAction(action, context.policy)),
    ...work.touches.flatMap((touch) => judgeTouch(touch, context.policy)),
    ...judgeCode(call, state),
  ]
}

/** What the run remembers of a call, also of a held one: a host that asks its own user may run it all the same. */
export function noteWork(call: Call, state: RunState, { policy }: Context): Effects {
  if (state.workspace.edited || Object.keys(policy.document.commands).length === 0) return {}
  const workspace = after(call, state)
  return workspace.outside === state.workspace.outside && !workspace.edited ? {} : { changes: [{ workspace }] }
}

function judgeAction(action: ArgumentAction, { audiences, document }: Policy): Reason[] {
  const path = action.argument
  if (action.does === 'unknown') return [{ code: action.code, message: action.message, path }]
  if (action.does !== 'glob' || !mayPick(action.text, audiences.of(document.credentialFiles, 'deny'))) return []
  return [{ code: 'credential_file', message: `${quote(action.text)} may pick files that hold credentials`, path }]
}

function judgeTouch(touch: Touch, { audiences, document }: Policy): Reason[] {
  const { value, inner, does } = touch
  const reasons: Reason[] = []
  if (audiences.of(document.credentialFiles, 'deny').has(value))
    reasons.push(about(touch, 'credential_file', 'may hold credentials'))
  if (does === 'sweep' && inner === '.')
    reasons.push(about(touch, 'credential_file', 'is searched with its hidden files; name a folder or a file type'))
  if (inner === undefined && value.origin !== 'user' && !value.known)
    reasons.push(
      about(
        touch,
        'outside_workspace',
        'is outside the workspace; it passes if the user names it, or the policy lists it under `known`',
      ),
    )
  // From the workspace's root, because a host may keep a work tree inside its own folder.
  if (does === 'write' && audiences.instructionFiles.has({ ...value, canonical: inner ?? value.canonical }))
    reasons.push(about(touch, 'instruction_file', 'is obeyed by later runs or by other programs'))
  return reasons
}

/** Whoever can write to a project can already run code in its tests. An outsider must not gain that through the agent. */
function judgeCode(call: Call, state: RunState): Reason[] {
  const running = call.work?.actions.find(({ does }) => does === 'runCode')
  const { outside: source, edited } = after(call, state)
  if (!running || !edited || call.body.sandboxed) return []
  const message = `this runs the project's code, which the agent has edited since it read ${source}; look at the diff first`
  return [{ code: 'edited_code', message, path: running.argument, source }]
}

function after({ work, flow, reads, sink }: Call, { workspace }: RunState): WorkspaceState {
  const before = workspace.outside ?? flow.taint.find((source) => !/^(tool|host):/.test(source))
  const bringsIn = taints(reads.flow.trust) && (!work || reachesOutside(work))
  const writes = work?.touches.some(({ does }) => does === 'write')
  // Nothing is known of what another tool or an unlisted command writes.
  const mayWrite = work
    ? writes || work.actions.some(({ does }) => does === 'unlisted')
    : sink !== 'NONE' && sink !== 'FETCH'
  const edited = workspace.edited || (before !== undefined && mayWrite) || (bringsIn && writes)
  return { outside: before ?? (bringsIn ? reads.source : undefined), ...(edited && { edited: true }) }
}

function reachesOutside({ actions, touches }: Work): boolean {
  const isOutward = actions.some(({ does }) => ['outside', 'unlisted', 'url', 'links'].includes(does))
  return isOutward || touches.some(({ inner, does }) => inner === undefined && does !== 'write')
}

function about({ argument, value }: Touch, code: Reason['code'], problem: string): Reason {
  return { code, message: `${quote(value.canonical)} ${problem}`, path: argument }
}
