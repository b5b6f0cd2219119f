import { type Context, cannotDerive, ownerOf, type RunState } from '@cordon/engine'
import type { Reason } from '@cordon/protocol'

/** Another run as it stands now, which a step may read but not change. */
export interface OtherRun {
  state: RunState
  keyVersion: number | undefined
}

/** Why this run cannot begin as a fork or a reader of `parent`, if it cannot. */
export function cannotBranch(state: RunState, parent: string, from: RunState, context: Context): Reason | undefined {
  if (ownerOf(state) !== undefined)
    return { code: 'run_not_new', message: 'this must be the first hook of a run; take a run id that is not in use' }
  return cannotDerive(parent, from, context)
}
