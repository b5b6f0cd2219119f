import { matchesTool } from '../tool-names.ts'
import type { PolicyDocument } from './document.ts'
import { compileHostNames } from './host-names.ts'

/** A pack's tool under its plain name, and under the name that it has on the server called like the pack. */
export interface Alias {
  plain: string
  served: string
  /** The policy gives the served name a contract of its own. */
  isOverridden: boolean
}

/**
 * Makes what a policy says of a pack's tool hold under all its names. Otherwise a tighter contract or a rule for
 * `write_file` would leave `filesystem/write_file` with the pack's own, unnoticed.
 */
export function joinAliases(document: PolicyDocument, aliases: Alias[]): PolicyDocument {
  const widened = (patterns: string[], names: Pick<Alias, 'plain' | 'served'>[]): string[] => {
    const fits = (tool: string): boolean => patterns.some((pattern) => matchesTool(pattern, tool))
    return [
      ...patterns,
      ...names.filter(({ plain, served }) => fits(plain) && !fits(served)).map(({ served }) => served),
    ]
  }
  for (const { plain, served, isOverridden } of aliases) {
    const contract = document.tools[plain]
    if (contract && !isOverridden) document.tools[served] = contract
  }
  const hosted = Array.from(compileHostNames(document), ([served, plain]) => ({ plain, served }))
  const everyName = (patterns: string[]): string[] => widened(widened(patterns, aliases), hosted)
  for (const item of [...document.rules, ...document.budgets]) item.tool &&= everyName(item.tool)
  for (const rule of document.rules) rule.neverAfter &&= everyName(rule.neverAfter)
  for (const profile of Object.values(document.profiles)) profile.tools = widened(profile.tools, hosted)
  return document
}
