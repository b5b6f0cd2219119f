import type { Call, MessageOf } from './api.ts'
import { type Fields, partsAt, readArguments, textAt, textOf, typeName } from './fields.ts'

/** Calls that the client runs, with the field that holds their arguments and the events that stream it. */
export const CALL_ITEMS: ReadonlyMap<unknown, { field: string; events: string }> = new Map([
  ['function_call', { field: 'arguments', events: 'response.function_call_arguments' }],
  ['custom_tool_call', { field: 'input', events: 'response.custom_tool_call_input' }],
])

const PROVIDER_ITEMS =
  /^(?:(?:web_search|file_search|code_interpreter|image_generation|mcp|tool_search|clock)_call|mcp_list_tools|mcp_approval_request|tool_search_output|clock_call_output|compaction)$/

/** Whether the item tells of work that the provider did itself. */
export function isProviderItem({ type, execution }: Fields): boolean {
  return PROVIDER_ITEMS.test(typeName(type)) && execution !== 'client'
}

export function isOwnItem({ role, type = role ? 'message' : 'item_reference' }: Fields): boolean {
  return type === 'message' || type === 'reasoning' || CALL_ITEMS.has(type)
}

/** The items of one response, as one turn. */
export function responsesTurn(items: Fields[], path: string): MessageOf<'assistant'> {
  const said = items.filter(({ type = 'message' }) => type === 'message')
  return {
    role: 'assistant',
    native: items,
    text: said.map(({ content }) => textOf(partsAt(content, `${path}.content`), `${path}.content`)).join(''),
    calls: items.filter(({ type }) => CALL_ITEMS.has(type)).map((item) => callOf(item, path)),
    hasOutside: !items.every(isOwnItem),
  }
}

function callOf(native: Fields, path: string): Call {
  const { type, call_id: id, namespace, name, input = '' } = native
  const tool = [...(namespace ? [namespace] : []), name].map((part) => textAt(part, `${path}.name`)).join('/')
  const args = type === 'custom_tool_call' ? { input } : readArguments(native.arguments)
  return { id: textAt(id, `${path}.call_id`), tool, args, native }
}
