import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeRows, neighbour } from '../src/ui/rows.ts'

const fetched = (ids, more = {}) => ({
  items: [...ids].map((id) => ({ id, createdAt: id })),
  order: 'oldest',
  hasMore: false,
  ...more,
})
const idsOf = (rows) => rows.map(({ item }) => item.id)

test('whatever the updates, no row moves and every waiting call has one', () => {
  const updates = fc.array(fc.uniqueArray(fc.constantFrom(...'abcdefgh')))
  const holds = fc.property(updates, (lists) => {
    let rows = []
    for (const ids of lists) {
      const next = mergeRows(rows, fetched(ids))
      expect(idsOf(next).slice(0, rows.length)).toEqual(idsOf(rows))
      expect(idsOf(next.filter(({ isGone }) => !isGone)).sort()).toEqual(ids.toSorted())
      rows = next
    }
  })
  fc.assert(holds, { seed: 1 })
})

test('a row that arrivals have pushed off the last page is not gone', () => {
  const page = { order: 'newest', hasMore: true }
  const rows = mergeRows(mergeRows([], fetched('cba', page)), fetched('edb', page))
  expect(idsOf(rows.filter(({ isGone }) => isGone))).toEqual(['c'])
})

test('the keys step over calls that are no longer waiting', () => {
  const rows = mergeRows(mergeRows([], fetched('abc')), fetched('ac'))
  expect([undefined, 'a', 'c'].map((id) => neighbour(rows, id, 1))).toEqual(['a', 'c', undefined])
  expect(neighbour(rows, 'b', -1)).toBe('a')
})
