/**
 * A map for what grows with a run. Older entries are packed into two texts, so that a snapshot, a worker thread and the
 * garbage collector each handle two strings and not an object for each entry. It is plain data, and values are JSON.
 */
export interface PackedMap<Value> {
  /** These come before any packed entry of the same key. */
  recent: Map<string, Value>
  /** Sorted lines, each with a key as JSON, a tab, where its value starts in `values`, a space, and its rank by age. */
  keys: string
  /** How many lines that is. */
  count: number
  /** Lines of JSON. Equal values that were packed together share one. */
  values: string
}

const RADIX = 36
const MIN_RECENT = 256
/** Packing copies all that is packed, so it waits until that costs each new entry no more than this many characters. */
const COPIED_PER_ENTRY = 2048

export function packedMap<Value>(): PackedMap<Value> {
  return { recent: new Map(), keys: '', count: 0, values: '' }
}

export function isEmpty({ recent, keys }: PackedMap<unknown>): boolean {
  return recent.size === 0 && keys === ''
}

/** To change the value, `store` another. */
export function lookUp<Value>(map: PackedMap<Value>, key: string): Readonly<Value> | undefined {
  const value = map.recent.get(key)
  if (value !== undefined || map.keys === '') return value
  const label = labelOf(key)
  const start = seek(map.keys, label)
  return map.keys.startsWith(label, start) ? valueAt(map, start + label.length) : undefined
}

export function store<Value>(map: PackedMap<Value>, key: string, value: Value): void {
  const { size } = map.recent.set(key, value)
  if (size >= MIN_RECENT && size * COPIED_PER_ENTRY >= map.keys.length + map.values.length) pack(map)
}

/** In the order in which the keys were first stored. */
export function entriesOf<Value>(map: PackedMap<Value>): [string, Readonly<Value>][] {
  const packed = new Array<[string, Value]>(map.count)
  for (let start = 0; start < map.keys.length; start = map.keys.indexOf('\n', start) + 1) {
    const tab = map.keys.indexOf('\t', start)
    packed[rankAt(map.keys, tab)] = [JSON.parse(map.keys.slice(start, tab)), valueAt(map, tab + 1)]
  }
  return [...new Map([...packed, ...map.recent])]
}

export function keysOf(map: PackedMap<unknown>): string[] {
  return entriesOf(map).map(([key]) => key)
}

function labelOf(key: string): string {
  return `${JSON.stringify(key)}\t`
}

/** Where the line with this label starts, or would. */
function seek(keys: string, label: string): number {
  let [low, high] = [0, keys.length]
  while (low < high) {
    const end = keys.indexOf('\n', (low + high) >>> 1)
    const start = keys.lastIndexOf('\n', end - 1) + 1
    if (isBefore(keys, start, label)) low = end + 1
    else high = start
  }
  return low
}

function isBefore(keys: string, start: number, label: string): boolean {
  for (let at = 0; at < label.length; at++) {
    const difference = keys.charCodeAt(start + at) - label.charCodeAt(at)
    if (difference !== 0) return difference < 0
  }
  return false
}

function valueAt<Value>({ keys, values }: PackedMap<Value>, at: number): Value {
  const start = Number.parseInt(keys.slice(at, keys.indexOf(' ', at)), RADIX)
  return JSON.parse(values.slice(start, values.indexOf('\n', start)))
}

function rankAt(keys: string, at: number): number {
  return Number.parseInt(keys.slice(keys.indexOf(' ', at) + 1, keys.indexOf('\n', at)), RADIX)
}

function pack(map: PackedMap<unknown>): void {
  const { keys } = map
  const places = new Map<string, string>()
  const changes = Array.from(map.recent, ([key, value]) => {
    const text = JSON.stringify(value)
    if (!places.has(text)) {
      places.set(text, map.values.length.toString(RADIX))
      map.values += `${text}\n`
    }
    const label = labelOf(key)
    const start = seek(keys, label)
    const isKnown = keys.startsWith(label, start)
    const rank = isKnown ? rankAt(keys, start + label.length) : map.count++
    const line = `${label}${places.get(text)} ${rank.toString(RADIX)}\n`
    return { label, line, start, end: isKnown ? keys.indexOf('\n', start) + 1 : start }
  })
  const pieces: string[] = []
  let kept = 0
  for (const { line, start, end } of changes.sort((a, b) => a.start - b.start || (a.label < b.label ? -1 : 1))) {
    pieces.push(keys.slice(kept, start), line)
    kept = end
  }
  pieces.push(keys.slice(kept))
  map.keys = pieces.join('')
  map.recent = new Map()
}
