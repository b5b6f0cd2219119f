import type { Json } from '@cordon/protocol'
import { type JSONPathQuery, type JSONValue, jsonpath } from 'json-p3'
import type { Concealer } from './handle.ts'

/** What becomes of one place in a result. A place with no mark at or below it is left out. */
interface Mark {
  fate?: 'show' | 'conceal'
  below: Map<string | number, Mark>
}

export interface FieldQueries {
  show: JSONPathQuery[]
  conceal: JSONPathQuery[]
}

/** The fields that the contract shows, a handle for each that it conceals, and nothing else. */
export function concealFields(data: Json, queries: FieldQueries, concealer: Concealer): Json {
  const root: Mark = { below: new Map() }
  for (const fate of ['show', 'conceal'] as const) for (const query of queries[fate]) mark(root, query, data, fate)
  const visit = (value: Json, own: Mark | undefined, isInShown: boolean): Json | undefined => {
    if (own?.fate === 'conceal') return concealer.conceal(value)
    const isShown = isInShown || own?.fate === 'show'
    if (!own?.below.size) return isShown ? value : undefined
    if (Array.isArray(value)) return value.map((item, at) => visit(item, own.below.get(at), isShown) ?? null)
    // The order of the keys is the contract's, since a writer could signal with it.
    const keys = isShown ? Object.keys(value as object) : ([...own.below.keys()] as string[])
    const entries = keys.map((key) => [key, visit(Reflect.get(value as object, key), own.below.get(key), isShown)])
    return Object.fromEntries(entries)
  }
  return visit(data, root, false) ?? concealer.conceal(data)
}

/** A key that the path does not spell out is an outsider's text too, so the object that has it is concealed whole. */
function mark(root: Mark, query: JSONPathQuery, data: Json, fate: Mark['fate']): void {
  const selectors = query.segments.flatMap((segment) => segment.selectors)
  const names = selectors.flatMap((one) => (one instanceof jsonpath.selectors.NameSelector ? [one.name] : []))
  for (const { location } of query.query(data as JSONValue).nodes) {
    const unnamed = location.findIndex((step) => typeof step === 'string' && !names.includes(step))
    let place = root
    for (const step of unnamed === -1 ? location : location.slice(0, unnamed)) {
      if (!place.below.has(step)) place.below.set(step, { below: new Map() })
      place = place.below.get(step) as Mark
    }
    if (place.fate !== 'conceal') place.fate = unnamed === -1 ? fate : 'conceal'
  }
}
