import { findMentions, readValues, type Value } from '@cordon/inspect'
import type { Json } from '@cordon/protocol'
import { isObject, LIMITS } from '@cordon/protocol'
import type { JSONPathNode, JSONPathQuery, JSONValue } from 'json-p3'
import { leavesOf } from '../call/places.ts'
import type { Contract } from '../policy/contract.ts'
import type { Policy } from '../policy/index.ts'
import { prepared, type RecordField } from '../policy/prepare.ts'
import { isMoneyKind, readAmount } from '../prompt/amounts.ts'

export interface FieldValue extends Pick<RecordField, 'vetted' | 'sameSite' | 'onlyTrusted'> {
  value: Value
  /** A contract declares its field. */
  declared: boolean
  /** A tainted run could have written its field. */
  writable?: boolean
  /** The place of the item that it stands in. */
  item: string
  /** It came with every item of the result. */
  own: boolean
  /** The short texts beside it, such as a title or a name, unless the list is too long for a person to describe by one. */
  titles?: string[] | undefined
  /** The fields beside it that the contract keeps for rules. */
  kept?: Record<string, Json> | undefined
}

export const ROOT_ITEM = '[]'
const LONGEST_KEPT = 200
const LONGEST_TITLE = 80

/** The values of the fields that the contract declares authoritative, and those that an author vouches for. */
export function recordsIn(data: Json, contract: Contract, policy: Policy): FieldValue[] {
  const { records, writable } = prepared(contract)
  const declared = [...records, ...writable].flatMap((field) => {
    const found = select(field.query, data).flatMap((node) => valuesIn(node, field).map((value) => ({ node, value })))
    const items = new Map<string, Set<string>>()
    for (const { node, value } of found)
      items.set(value.canonical, (items.get(value.canonical) ?? new Set()).add(itemOf(node)))
    const holders = new Set(found.map(({ node }) => itemOf(node)))
    const count = Math.max(holders.size, found[0] ? itemCount(found[0].node, data) : 0)
    const { vetted, sameSite, onlyTrusted } = field
    const shared = { vetted, sameSite, onlyTrusted, declared: true, writable: writable.includes(field) }
    return found.map(({ node, value }) => ({
      ...shared,
      value,
      item: itemOf(node),
      own: items.get(value.canonical)?.size === count,
      titles: found.length <= LIMITS.describedItems ? titlesBeside(node, data) : undefined,
      kept: field.fields && keptBeside(node, field.fields, data),
    }))
  })
  const vouched = vouchedIn(data, contract, policy).map((value, at) => ({
    value,
    declared: true,
    vetted: true,
    item: `text ${at}`,
    own: false,
  }))
  return [...declared, ...vouched]
}

/** The values of the field that says whose the result is. */
export function holdersIn(data: Json, contract: Contract): string[] {
  const nodes = prepared(contract).belongsTo?.query(data as JSONValue).nodes ?? []
  const holders = nodes.map(({ value }) => (typeof value === 'object' ? '' : String(value)))
  // An item that does not say whose it is could be anyone's.
  const isWhole = nodes[0]
    ? itemCount(nodes[0], data) <= new Set(nodes.map(itemOf)).size
    : Array.isArray(data) && data.length === 0
  return [...new Set(isWhole ? holders : [''])]
}

function parentOf({ location }: JSONPathNode, data: Json): Json {
  return location.slice(0, -1).reduce<Json>((at, step) => Reflect.get(at as object, step), data)
}

function titlesBeside(node: JSONPathNode, data: Json): string[] {
  const parent = parentOf(node, data)
  const texts = isObject(parent) ? Object.values(parent).slice(0, LIMITS.describedItems) : []
  return texts.filter((text): text is string => typeof text === 'string' && text.length <= LONGEST_TITLE)
}

function keptBeside(node: JSONPathNode, names: string[], data: Json): Record<string, Json> {
  const parent = parentOf(node, data)
  const entries = names.map(
    (name) => [name, isObject(parent) && Object.hasOwn(parent, name) ? parent[name] : undefined] as const,
  )
  const isPlain = (value: unknown): boolean =>
    value !== undefined && typeof value !== 'object' && String(value).length <= LONGEST_KEPT
  return Object.fromEntries(entries.filter(([, value]) => isPlain(value))) as Record<string, Json>
}

/** Each author, by the item that they wrote. */
export function authorsIn(data: Json, contract: Contract): [item: string, author: Value][] {
  const kind = contract.result.author?.kind ?? 'email'
  return select(prepared(contract).author, data).flatMap((node) =>
    valuesIn(node, { kind }).map((author): [string, Value] => [itemOf(node), author]),
  )
}

export function restrictedIn(data: Json, contract: Contract): string[] {
  const nodes = prepared(contract).restricted.flatMap((query) => query.query(data as JSONValue).nodes)
  return [...new Set(nodes.flatMap(({ value }) => leavesOf(value as Json).map(([, text]) => text)))]
}

function vouchedIn(data: Json, contract: Contract, { audiences }: Policy): Value[] {
  const { author } = contract.result
  if (!author?.authenticated) return []
  const isTrusted = new Map<string, boolean>()
  for (const [item, value] of authorsIn(data, contract))
    isTrusted.set(item, (isTrusted.get(item) ?? true) && audiences.of(author.trusted).has(value))
  return select(prepared(contract).vouched, data)
    .filter((node) => isTrusted.get(itemOf(node)))
    .flatMap(({ value }) => (typeof value === 'string' ? findMentions(value) : []))
}

function select(query: JSONPathQuery | undefined, data: Json): JSONPathNode[] {
  return query?.query(data as JSONValue).nodes.slice(0, LIMITS.resultRecords + 1) ?? []
}

function valuesIn(
  { value }: JSONPathNode,
  { kind, match, sameSite }: Pick<RecordField, 'kind'> & Partial<RecordField>,
): Value[] {
  const texts = [value]
    .flat()
    .flatMap((one) => (typeof one === 'object' || typeof one === 'boolean' ? [] : [String(one)]))
  if (sameSite) return texts.flatMap((text) => findMentions(text)).filter((found) => found.kind === 'url')
  return texts
    .flatMap((text) => (match ? matchesIn(text, match) : [text]))
    .flatMap((text) => {
      const amount = isMoneyKind(kind) ? readAmount(text) : undefined
      const reading = amount === undefined ? readValues(kind, text) : readValues('amount', String(amount))
      return reading.readable ? reading.values : []
    })
}

function matchesIn(text: string, pattern: NonNullable<RecordField['match']>): string[] {
  const matcher = pattern.matcher(text)
  const found: string[] = []
  while (found.length < LIMITS.resultRecords && matcher.find())
    found.push(matcher.group(Math.min(1, matcher.groupCount())) ?? '')
  return found
}

/** The items of a result are the elements of the first list on the way to a field. With no list, it is one item. */
function listDepth({ location }: JSONPathNode): number {
  return location.slice(0, -1).findIndex((step) => typeof step === 'number')
}

function itemOf(node: JSONPathNode): string {
  const depth = listDepth(node)
  return JSON.stringify(node.location.slice(0, depth === -1 ? -1 : depth + 1))
}

function itemCount(node: JSONPathNode, data: Json): number {
  const depth = listDepth(node)
  const descend = (steps: (string | number)[]): Json =>
    steps.reduce((at, step) => Reflect.get(at as object, step), data)
  if (depth !== -1) return (descend(node.location.slice(0, depth)) as Json[]).length
  // Items may also stand in a map by their ids: then the siblings of the field's object have that field too.
  const field = node.location.at(-1) as string
  const siblings = node.location.length < 2 ? [] : Object.values(descend(node.location.slice(0, -2)) as object)
  return Math.max(1, siblings.filter((one) => typeof one === 'object' && one && Object.hasOwn(one, field)).length)
}
