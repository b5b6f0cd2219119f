import { CordonError, isObject, Name, parseAs, parseJson, toolName } from '@cordon/protocol'
import { z } from 'zod'

const Hint = z.boolean().nullish()

const ListedTool = z.object({
  name: Name.refine((name) => name !== '<<', 'is a merge key in YAML, so no contract can have it as its name'),
  description: z.string().nullish(),
  inputSchema: z.object({ properties: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  annotations: z.object({ destructiveHint: Hint, readOnlyHint: Hint, openWorldHint: Hint }).nullish(),
})
export type ListedTool = z.infer<typeof ListedTool>

/** Gives a tool of OpenAI's or Anthropic's API the shape that MCP gives it. */
function asMcpTool(tool: unknown): unknown {
  const fields = isObject(tool) && isObject(tool.function) ? tool.function : tool
  if (!isObject(fields)) return tool
  return { ...fields, inputSchema: fields.inputSchema ?? fields.input_schema ?? fields.parameters }
}

const ToolList = z.object({ tools: z.array(z.preprocess(asMcpTool, ListedTool)).min(1, 'lists no tools') })

/** Reads the answer to MCP's `tools/list` or a request to a model: the whole message, its result, or the bare list. */
export function readToolList(text: string, server?: string): ListedTool[] {
  const data = parseJson(text)
  const result = isObject(data) ? (data.result ?? data) : { tools: data }
  const { tools } = parseAs(ToolList, result)
  if (new Set(tools.map(({ name }) => name)).size < tools.length)
    throw new CordonError('invalid_request', 'tools: two tools have the same name')
  return tools.map((tool) => ({ ...tool, name: server === undefined ? tool.name : toolName(server, tool.name) }))
}
