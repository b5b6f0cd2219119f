import type { Spend } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import { gather } from '../lists.ts'
import type { Policy } from '../policy/index.ts'
import type { Rule } from '../rules/schema.ts'
import type { RunState } from '../state/index.ts'
import type { Context, Effects } from '../step.ts'
import { matchesTool } from '../tool-names.ts'

const watched = new WeakMap<Policy, string[]>()

/** How a call now would break the order that a rule sets, if it would. */
export function brokenOrder({ onlyAfter, neverAfter }: Rule, state: RunState, context: Context): string | undefined {
  const { history } = state
  const missing = onlyAfter?.find((pattern) => !isAmong(pattern, history.succeeded))
  if (missing !== undefined) return `this may be done only after ${missing} has succeeded`
  const done = neverAfter?.find(
    (pattern) => isAmong(pattern, history.calls) || context.exhausted.has(totalOf(pattern, state, context)),
  )
  return done === undefined ? undefined : `this may not be done after ${done}`
}

/** Spends of nothing, which fail to fit once any run of the family has called one of the rule's `neverAfter` tools. */
export function orderProbes({ neverAfter = [] }: Rule, state: RunState, context: Context): Spend[] {
  return neverAfter.map((pattern) => ({ key: totalOf(pattern, state, context), amount: 0, limit: 0 }))
}

/** Records an allowed call in the run's history and, if a `neverAfter` names its tool, in the family's total. */
export function noteCall({ body: { tool } }: Call, state: RunState, context: Context): Effects {
  const changes = [{ history: { called: tool } }]
  if (state.history.calls.has(tool)) return { changes }
  const patterns = watchedBy(context.policy).filter((pattern) => matchesTool(pattern, tool))
  const limit = Number.MAX_SAFE_INTEGER
  return { changes, spends: patterns.map((pattern) => ({ key: totalOf(pattern, state, context), amount: 1, limit })) }
}

/** A run's family is all that derive from the same first run. */
function totalOf(pattern: string, { run }: RunState, context: Context): string {
  return `run ${run.ancestors[0] ?? context.run} called ${pattern}`
}

function watchedBy(policy: Policy): string[] {
  const patterns = watched.get(policy) ?? [
    ...new Set(gather(policy.document.rules, ({ neverAfter }) => neverAfter ?? [])),
  ]
  watched.set(policy, patterns)
  return patterns
}

function isAmong(pattern: string, tools: ReadonlySet<string> | ReadonlyMap<string, unknown>): boolean {
  return pattern.includes('*') ? [...tools.keys()].some((tool) => matchesTool(pattern, tool)) : tools.has(pattern)
}
