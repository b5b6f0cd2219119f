/**
 * A map for what grows with a run. Older entries are packed into two texts, so that a snapshot, a worker thread and the
 * garbage collector each handle two strings and not an object for each entry. It is plain data, and values are JSON.
 */
export interface PackedMap<Value> {
  /** These come before any packed entry of the same key. */
  recent: Map<string, Value>
  /** Sorted lines, each with a key as JSON, a tab, and where its value starts in `values`. */
  keys: string
  /** Lines of JSON. Equal values that were packed together share one. */
  values: string
}

const MIN_RECENT = 256
/** Packing copies all that is packed, so it waits until that costs each new entry no more than this many characters. */
const COPIED_PER_ENTRY = 2048

export function packedMap<Value>(): PackedMap<Value> {
  return { recent: new Map(), keys: '', values: '' }
}

export function isEmpty({ recent, keys }: PackedMap<unknown>): boolean {
  return recent.size === 0 && keys === ''
}

/** To change the value, `store` another. */
export function lookUp<Value>(map: PackedMap<Value>, key: string): Readonly<Value> | undefined {
  const value = map.recent.get(key)
  if (value !== undefined || map.keys === '') return value
  const label = labelOf(key)
  const start = seek(map.keys, label, 0)
  return map.keys.startsWith(label, start) ? valueAt(map, start + label.length) : undefined
}

export function store<Value>(map: PackedMap<Value>, key: string, value: Value): void {
  const { size } = map.recent.set(key, value)
  if (size >= MIN_RECENT && size * COPIED_PER_ENTRY >= map.keys.length + map.values.length) pack(map)
}

/** The packed entries by key, and then the recent ones by age. */
export function entriesOf<Value>(map: PackedMap<Value>): [string, Readonly<Value>][] {
  const entries: [string, Value][] = []
  for (let start = 0; start < map.keys.length; start = map.keys.indexOf('\n', start) + 1) {
    const tab = map.keys.indexOf('\t', start)
    const key: string = JSON.parse(map.keys.slice(start, tab))
    if (!map.recent.has(key)) entries.push([key, valueAt(map, tab + 1)])
  }
  return entries.concat([...map.recent])
}

export function keysOf(map: PackedMap<unknown>): string[] {
  return entriesOf(map).map(([key]) => key)
}

function labelOf(key: string): string {
  return `${JSON.stringify(key)}\t`
}

/** Where the line with this label starts, or would. `from` is the start of a line at or before that. */
function seek(keys: string, label: string, from: number): number {
  let [low, high] = [from, keys.length]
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
  const start = Number.parseInt(keys.slice(at, keys.indexOf('\n', at)), 36)
  return JSON.parse(values.slice(start, values.indexOf('\n', start)))
}

function pack(map: PackedMap<unknown>): void {
  const places = new Map<string, string>()
  const lines = Array.from(map.recent, ([key, value]) => {
    const text = JSON.stringify(value)
    if (!places.has(text)) {
      places.set(text, map.values.length.toString(36))
      map.values += `${text}\n`
    }
    return `${labelOf(key)}${places.get(text)}\n`
  })
  const pieces: string[] = []
  let kept = 0
  for (const line of lines.sort()) {
    const label = line.slice(0, line.indexOf('\t') + 1)
    const start = seek(map.keys, label, kept)
    pieces.push(map.keys.slice(kept, start), line)
    kept = map.keys.startsWith(label, start) ? map.keys.indexOf('\n', start) + 1 : start
  }
  pieces.push(map.keys.slice(kept))
  map.keys = pieces.join('')
  map.recent = new Map()
}
