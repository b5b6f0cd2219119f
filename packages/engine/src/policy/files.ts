import { isObject } from '@cordon/protocol'
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'

export type Path = readonly PropertyKey[]

export interface Problem {
  file: string
  line: number
  message: string
}

export interface PolicyFile {
  name: string
  data: Record<string, unknown>
  /** The line of the deepest key on `path` that the file has. */
  lineOf: (path: Path) => number
}

/** Parses one YAML file. What is wrong with it goes to `problems`, and it then counts as empty. */
export function readFile(name: string, text: string, problems: Problem[]): PolicyFile {
  const lineCounter = new LineCounter()
  const document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
    lineCounter,
    logLevel: 'error',
    merge: true,
    prettyErrors: false,
  })
  const report = (offset: number, message: string): void => {
    problems.push({ file: name, line: lineCounter.linePos(offset).line, message })
  }
  const faults = [...document.errors, ...document.warnings]
  for (const { pos, message } of faults) report(pos[0], message)
  const data = faults.length > 0 ? {} : contentsOf(document, (message) => report(0, message))
  return { name, data, lineOf: (path) => lineCounter.linePos(offsetOf(document.contents, path, 0)).line }
}

function contentsOf(document: Document, report: (message: string) => void): Record<string, unknown> {
  try {
    // A key with nothing after it, such as a section whose entries are commented out, is as good as absent.
    const data: unknown = document.toJS({ maxAliasCount: 10_000 }) ?? {}
    if (isObject(data)) return Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null))
    report('must be a map of keys to values')
  } catch (error) {
    report((error as Error).message)
  }
  return {}
}

function offsetOf(node: unknown, [step, ...rest]: Path, offset: number): number {
  if (step === undefined) return offset
  if (isMap(node)) {
    const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
    if (isNode(pair?.key)) return offsetOf(pair.value, rest, pair.key.range?.[0] ?? offset)
  }
  const item = isSeq(node) ? node.items[Number(step)] : undefined
  return isNode(item) ? offsetOf(item, rest, item.range?.[0] ?? offset) : offset
}
