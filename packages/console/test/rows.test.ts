import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeRows, neighbour } from '../src/inbox/rows.ts'

const listed = (...ids) => ids.map((id) => ({ id }))
const idsOf = (rows) => rows.map(({ approval }) => approval.id)

test('whatever the updates, no row moves and every waiting call has one', () => {
  const updates = fc.array(fc.uniqueArray(fc.constantFrom(...'abcdefgh')))
  const holds = fc.property(updates, (lists) => {
    let rows = []
    for (const ids of lists) {
      const next = mergeRows(rows, listed(...ids))
      expect(idsOf(next).slice(0, rows.length)).toEqual(idsOf(rows))
      expect(idsOf(next.filter(({ isGone }) => !isGone)).sort()).toEqual(ids.toSorted())
      rows = next
    }
  })
  fc.assert(holds, { seed: 1 })
})

test('the keys step over calls that are no longer waiting', () => {
  const rows = mergeRows(mergeRows([], listed('c', 'b', 'a')), listed('c', 'a'))
  expect([neighbour(rows, undefined, 1), neighbour(rows, 'a', 1), neighbour(rows, 'c', 1)]).toEqual([
    'a',
    'c',
    undefined,
  ])
  expect(neighbour(rows, 'b', -1)).toBe('a')
})
