import { type Decision, LIMITS, type Reason, type Scope } from '@cordon/protocol'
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

/** The reason to deny, if this run, its agent, or any run or agent that it derives from is frozen. */
export function frozenLine(
  id: string,
  agent: string,
  { run, messages }: RunState,
  context: Context,
): Reason | undefined {
  return (
    containment(context, 'agent', [agent, ...messages.agents]) ?? containment(context, 'run', [id, ...run.ancestors])
  )
}

/** Why no run can derive from the run `parent`, if none can. */
export function cannotDerive(parent: string, from: RunState, context: Context): Reason | undefined {
  if (from.run.ancestors.length >= LIMITS.forkDepth)
    return { code: 'too_deep', message: `a run may derive from at most ${LIMITS.forkDepth} others` }
  return frozenLine(parent, from.run.owner ?? context.agent, from, context)
}

/** The denial for a hook that may not touch this run at all: the run is another agent's, is frozen, or is out of time. */
export function admit(state: RunState, context: Context): Decision | undefined {
  const { owner } = state.run
  const reason: Reason | undefined =
    owner !== undefined && owner !== context.agent
      ? { code: 'foreign_run', message: 'the run belongs to another agent; start a run with a new id' }
      : (containment(context, 'tenant', [context.tenant]) ??
        frozenLine(context.run, context.agent, state, context) ??
        outOfTime(state, context))
  return reason && { verdict: 'deny', reasons: [reason] }
}

function outOfTime({ messages: { until = Infinity } }: RunState, { now }: Context): Reason | undefined {
  if (now < until) return undefined
  return { code: 'delegation_expired', message: `the delegated task ended at ${new Date(until).toISOString()}` }
}
