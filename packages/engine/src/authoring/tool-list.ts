import { CordonError, isObject, Name, parseAs, parseJson, toolName } from '@cordon/protocol'
import { z } from 'zod'

const ListedTool = z.object({
  name: Name.refine((name) => name !== '<<', 'is a merge key in YAML, so no contract can have it as its name'),
  inputSchema: z.object({ properties: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  annotations: z.object({ destructiveHint: z.boolean().nullish() }).nullish(),
})
export type ListedTool = z.infer<typeof ListedTool>

/** Reads the answer to MCP's `tools/list`: the whole response, its result, or the bare list. */
export function readToolList(text: string, server?: string): ListedTool[] {
  const data = parseJson(text)
  const result = isObject(data) ? (data.result ?? data) : { tools: data }
  const { tools } = parseAs(z.object({ tools: z.array(ListedTool).min(1, 'lists no tools') }), result)
  if (new Set(tools.map(({ name }) => name)).size < tools.length)
    throw new CordonError('invalid_request', 'tools: two tools have the same name')
  return tools.map((tool) => ({ ...tool, name: server === undefined ? tool.name : toolName(server, tool.name) }))
}
