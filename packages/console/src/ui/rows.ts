import { useState } from 'react'

interface Listed {
  id: string
  createdAt: string
}

export interface Row<Item> {
  item: Item
  /** It has left the list: someone decided, or time did. */
  isGone: boolean
}

/** The pages of a list that have been fetched, and whether more follow. */
export interface Fetched<Item> {
  items: Item[]
  order: 'oldest' | 'newest'
  hasMore: boolean
}

/** The rows after an update. None moves or vanishes, arrivals join at the end, and one past the last page is not gone. */
export function mergeRows<Item extends Listed>(
  rows: Row<Item>[],
  { items, order, hasMore }: Fetched<Item>,
): Row<Item>[] {
  const arrivals = new Map(items.map((item) => [item.id, item]))
  const edge = items.at(-1)?.createdAt ?? ''
  const isBeyond = ({ createdAt }: Item): boolean =>
    hasMore && (order === 'oldest' ? createdAt >= edge : createdAt <= edge)
  const kept = rows.map(({ item, isGone }) => {
    const fresh = arrivals.get(item.id)
    arrivals.delete(item.id)
    return { item: fresh ?? item, isGone: !fresh && (isGone || !isBeyond(item)) }
  })
  return [...kept, ...Array.from(arrivals.values(), (item) => ({ item, isGone: false }))]
}

/** Rows that hold still under the pointer, and a way to drop one, with those that are gone, once the person has acted. */
export function useRows<Item extends Listed>(fetched: Fetched<Item>): [Row<Item>[], (id: string | undefined) => void] {
  const [known, setKnown] = useState<Row<Item>[]>([])
  const [decided, setDecided] = useState<(string | undefined)[]>([])
  const rows = mergeRows(known, fetched).filter(({ item }) => !decided.includes(item.id))
  if (rows.length !== known.length || rows.some(({ isGone }, place) => isGone !== known[place]?.isGone)) setKnown(rows)
  const forget = (id: string | undefined): void => {
    setDecided((earlier) => [...earlier, id])
    setKnown((earlier) => earlier.filter(({ item, isGone }) => !isGone && item.id !== id))
  }
  return [rows, forget]
}

/** The nearest row after (1) or before (-1) this one that is still in the list. */
export function neighbour(rows: Row<Listed>[], id: string | undefined, step: 1 | -1): string | undefined {
  const ordered = step === 1 ? rows : rows.toReversed()
  const rest = ordered.slice(ordered.findIndex(({ item }) => item.id === id) + 1)
  return rest.find(({ isGone }) => !isGone)?.item.id
}
