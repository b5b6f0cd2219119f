import { serverOf } from '@cordon/protocol'
import type { PolicyDocument } from './document.ts'

/**
 * By the name that a host gives an MCP tool, its name in the policy. Claude Code, Codex and LangChain write
 * `mcp__SERVER__TOOL`, and Gemini CLI `mcp_SERVER_TOOL`. A name that could mean two tools means neither.
 */
export function compileHostNames({ tools }: Pick<PolicyDocument, 'tools'>): ReadonlyMap<string, string> {
  const names = new Map<string, string>()
  const ambiguous: string[] = []
  for (const served of Object.keys(tools)) {
    const server = serverOf(served)
    const tool = served.slice(served.indexOf('/') + 1)
    // A colon marks the gateway's own names for resources and prompts.
    if (server === undefined || tool.includes(':')) continue
    const spelt = [`mcp__${server}__${tool}`, `mcp_${server}_${tool}`]
    for (const name of new Set([...spelt, ...spelt.map((one) => one.replace(/[^\w-]/g, '_'))])) {
      if (names.has(name) || Object.hasOwn(tools, name)) ambiguous.push(name)
      names.set(name, served)
    }
  }
  for (const name of ambiguous) names.delete(name)
  return names
}

/** The MCP server that a tool belongs to, under any of its names. */
export function serverIn(tool: string, { hostNames }: { hostNames: ReadonlyMap<string, string> }): string | undefined {
  return serverOf(hostNames.get(tool) ?? tool)
}
