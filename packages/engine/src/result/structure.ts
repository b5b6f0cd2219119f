import { isObject, type Json, LIMITS, parseJson } from '@cordon/protocol'
import { isScalar, parseDocument, visit } from 'yaml'
import type { ResultContract } from '../policy/contract.ts'

/** The data that a contract's JSONPaths apply to, or `undefined` if it cannot be parsed. An MCP result is unwrapped. */
export function structureOf(result: Json, format: ResultContract['format']): Json | undefined {
  if (typeof result === 'string') return parse(result, format)
  if (!isObject(result) || !Array.isArray(result.content)) return result
  const blocks: unknown[] = result.content
  if (!blocks.every((block) => isObject(block) && typeof block.type === 'string')) return result
  const texts = blocks.flatMap((block) => (isObject(block) && typeof block.text === 'string' ? [block.text] : []))
  const parsed = texts.length === 1 ? parse(texts[0] as string, format) : undefined
  return (typeof parsed === 'object' ? parsed : (result.structuredContent as Json | undefined)) ?? parsed
}

function parse(text: string, format: ResultContract['format']): Json | undefined {
  try {
    if (format === 'json') return parseJson(text)
    return format === 'yaml' ? parseYaml(text) : text
  } catch {
    return undefined
  }
}

/** Every scalar stays a string, so that an id keeps its digits. The parser's own check of keys is quadratic. */
function parseYaml(text: string): Json | undefined {
  if (text.length > LIMITS.resultYamlLength) return undefined
  const document = parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  })
  let isSound = document.errors.length === 0
  visit(document, {
    Map(_, { items }) {
      isSound &&= new Set(items.map(({ key }) => (isScalar(key) ? key.value : undefined))).size === items.length
    },
  })
  // A copy through JSON refuses an alias that holds itself.
  return isSound ? parseJson(JSON.stringify(document.toJS())) : undefined
}
