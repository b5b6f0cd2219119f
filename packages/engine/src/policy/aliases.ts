import { matchesTool } from '../tool-names.ts'
import type { PolicyDocument } from './document.ts'

/** A pack's tool under its plain name, and under the name that it has on the server called like the pack. */
export interface Alias {
  plain: string
  served: string
  /** The policy gives the served name a contract of its own. */
  isOverridden: boolean
}

/**
 * Makes what a policy says of a pack's tool hold under both its names. Otherwise a tighter contract or a rule for
 * `write_file` would leave `filesystem/write_file` with the pack's own, unnoticed.
 */
export function joinAliases(document: PolicyDocument, aliases: Alias[]): PolicyDocument {
  const widened = (patterns: string[]): string[] => {
    const fits = (tool: string): boolean => patterns.some((pattern) => matchesTool(pattern, tool))
    return [
      ...patterns,
      ...aliases.filter(({ plain, served }) => fits(plain) && !fits(served)).map(({ served }) => served),
    ]
  }
  for (const { plain, served, isOverridden } of aliases) {
    const contract = document.tools[plain]
    if (contract && !isOverridden) document.tools[served] = contract
  }
  for (const item of [...document.rules, ...document.budgets]) item.tool &&= widened(item.tool)
  for (const rule of document.rules) rule.neverAfter &&= widened(rule.neverAfter)
  return document
}
