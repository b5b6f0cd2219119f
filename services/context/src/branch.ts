import { type Context, containment, ownerOf, type RunState } from '@cordon/engine'
import { LIMITS, type Reason } from '@cordon/protocol'

/** Another run as it stands now, which a step may read but not change. */
export interface OtherRun {
  state: RunState
  keyVersion: number | undefined
}

/** Why this run cannot begin as a fork or a reader of `parent`, if it cannot. */
export function cannotBranch(state: RunState, parent: string, from: RunState, context: Context): Reason | undefined {
  if (ownerOf(state) !== undefined)
    return { code: 'run_not_new', message: 'this must be the first hook of a run; take a run id that is not in use' }
  if (from.run.ancestors.length >= LIMITS.forkDepth)
    return { code: 'too_deep', message: `a run may derive from at most ${LIMITS.forkDepth} others` }
  return containment(context, 'run', [parent, ...from.run.ancestors])
}
