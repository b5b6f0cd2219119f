import { hash } from 'node:crypto'
import type { GatewayTool } from '@cordon/protocol'
import type { Fields } from './apis/fields.ts'

/**
 * The names of the request's tools that are an MCP gateway's. A client may put a prefix before a name, so the
 * description must match too. Where an agent's own tool could be taken for one, the proxy judges both.
 */
export function gatewayToolsAmong(offered: Fields[], listed: GatewayTool[]): string[] {
  if (listed.length === 0) return []
  const byDescription = new Map<string, Set<string>>()
  for (const { name, description } of offered) {
    const digest = hash('sha256', typeof description === 'string' ? description.trim() : '')
    byDescription.set(digest, (byDescription.get(digest) ?? new Set<string>()).add(String(name)))
  }
  return listed.flatMap(({ name, description }) => {
    const names = [...(byDescription.get(description) ?? [])].filter((one) => `_${one}`.endsWith(`_${name}`))
    const alike = listed.filter((other) => other.name === name && other.description === description)
    return names.length <= alike.length ? names : []
  })
}
