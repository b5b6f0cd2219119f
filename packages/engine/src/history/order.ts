import type { Rule } from '../rules/schema.ts'
import type { RunState } from '../state/index.ts'
import { matchesTool } from '../tool-names.ts'

/** How a call now would break the order that a rule sets, if it would. */
export function brokenOrder({ onlyAfter, neverAfter }: Rule, { history }: RunState): string | undefined {
  const missing = onlyAfter?.find((pattern) => !isAmong(pattern, history.succeeded))
  if (missing !== undefined) return `this may be done only after ${missing} has succeeded`
  const done = neverAfter?.find((pattern) => isAmong(pattern, history.calls))
  return done === undefined ? undefined : `this may not be done after ${done}`
}

function isAmong(pattern: string, tools: ReadonlySet<string> | ReadonlyMap<string, unknown>): boolean {
  return pattern.includes('*') ? [...tools.keys()].some((tool) => matchesTool(pattern, tool)) : tools.has(pattern)
}
