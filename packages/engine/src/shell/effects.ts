import { PROTECTED_FILES } from '@cordon/packs'
import type { Reply } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import type { RunState } from '../state/index.ts'
import type { WorkspaceState } from '../state/workspace.ts'
import type { Context, Effects } from '../step.ts'
import { isOpen, type Work } from './work.ts'

type WorkEffects = Effects & { reply?: Reply<'PRE_TOOL'> }

const BUILT_IN = new Set(Object.values(PROTECTED_FILES).flat())

/** Opens what a released command asked for, and says how it is to run. */
export function noteWork(call: Call, state: RunState, context: Context): WorkEffects {
  const plan = planSandbox(call, state, context)
  return call.work?.opens.length ? { ...plan, changes: [{ workspace: openedBy(call.work) }] } : plan
}

/** A held command gets this too, since a host that asks its own user then runs it with no further hook. */
export function planSandbox({ work }: Call, state: RunState, { policy }: Context): WorkEffects {
  if (!work?.isSandboxedCommand) return {}
  const { credentialFiles, forbidden, instructionFiles, readOnlyFiles } = policy.document
  const own = (...lists: string[][]): string[] =>
    lists
      .flat()
      .flatMap((entry) => policy.document.audiences[entry] ?? entry)
      .filter((pattern) => !BUILT_IN.has(pattern))
  const shown = work.touches.filter(isOpen).map(({ value }) => value)
  const paths = (known: boolean): string[] => shown.flatMap((value) => (value.known === known ? value.canonical : []))
  const sandbox = {
    leave: work.leaves,
    runsCode: work.actions.some(({ does }) => does === 'runCode'),
    readable: paths(false),
    writable: [...paths(true), ...(state.workspace.folders ?? []), ...openedBy(work).folders],
    hidden: [...own(credentialFiles, forbidden), ...policy.audiences.protectedPaths],
    readOnly: own(instructionFiles, readOnlyFiles),
  }
  return { reply: { sandbox } }
}

function openedBy({ opens }: Work): Required<WorkspaceState> {
  return {
    hosts: opens.flatMap(({ host }) => host ?? []),
    folders: opens.flatMap(({ kind, canonical }) => (kind === 'path' ? canonical : [])),
  }
}
