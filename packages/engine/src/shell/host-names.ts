import { joinAliases } from '../policy/aliases.ts'
import type { PolicyDocument } from '../policy/document.ts'

/** By a host's shell tool, what it calls the tool `TOOL` of the MCP server `SERVER`. */
const MCP_NAMES = { Bash: 'mcp__$1__$2', run_shell_command: 'mcp_$1_$2' }
const SERVED = /^([^/]+)\/([^/:]+)$/

/** Makes what a policy says of a server's tools hold when a coding agent calls that server itself. */
export function withHostNames(document: PolicyDocument): PolicyDocument {
  const { tools } = document
  const forms = Object.entries(MCP_NAMES).flatMap(([shell, form]) => (tools[shell]?.uses ? form : []))
  const aliases = Object.keys(tools)
    .filter((plain) => SERVED.test(plain))
    .flatMap((plain) => forms.map((form) => ({ plain, served: plain.replace(SERVED, form) })))
    .map((alias) => ({ ...alias, isOverridden: Object.hasOwn(tools, alias.served) }))
  return joinAliases(document, aliases)
}
