import type { Decision, Reason, Scope } from '@cordon/protocol'
import type { RunState } from './state/index.ts'
import type { Context } from './step.ts'

/** The reason to deny, if any of `targets` is contained in this scope. */
export function containment({ controls }: Context, scope: Scope, targets: Iterable<string>): Reason | undefined {
  const contained = controls.contained[scope]
  if (!contained?.size) return undefined
  for (const target of targets) {
    const rule = contained.get(target)
    if (rule !== undefined)
      return { code: 'frozen', message: `the ${scope} ${target} is frozen until an admin lifts ${rule}`, rule }
  }
  return undefined
}

/** The denial for a hook that may not touch this run at all: the run is another agent's, or is frozen. */
export function admit({ run }: RunState, context: Context): Decision | undefined {
  const reason: Reason | undefined =
    run.owner !== undefined && run.owner !== context.agent
      ? { code: 'foreign_run', message: 'the run belongs to another agent; start a run with a new id' }
      : (containment(context, 'tenant', [context.tenant]) ??
        containment(context, 'agent', [context.agent]) ??
        containment(context, 'run', [context.run, ...run.ancestors]))
  return reason && { verdict: 'deny', reasons: [reason] }
}
