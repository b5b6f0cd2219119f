import { CordonError, type Route } from '@cordon/protocol'
import type { ApprovalRequest } from '../state/approvals.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { matchesTool } from '../tool-names.ts'

/** By each key of a route, the names that a held call has. */
export type Routed = Record<keyof Route, (string | undefined)[]>

export function isOnRoute(route: Route, held: Routed): boolean {
  return (Object.keys(held) as (keyof Route)[]).every(
    (key) => route[key]?.some((pattern) => held[key].some((name) => name && matchesTool(pattern, name))) ?? true,
  )
}

/** Throws unless every entry of the policy's `deciders` that picks this request names the person in `context.agent`. */
export function checkDecider(
  { tool, concerns }: Pick<ApprovalRequest, 'tool' | 'concerns'>,
  { run }: RunState,
  { policy, agent: person }: Context,
): void {
  const rule = concerns.map((concern) => /^rule_(?:matched|error) (.+)/.exec(concern)?.[1])
  const held = { tool: [tool], rule, agent: [run.owner], user: [run.user] }
  const lists = policy.document.approvals.deciders.filter((route) => isOnRoute(route, held))
  if (lists.every(({ people }) => people.some((pattern) => matchesTool(pattern, person)))) return
  throw new CordonError('forbidden', "the policy's `approvals.deciders` leaves this call to other people")
}
