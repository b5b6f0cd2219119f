import fc from 'fast-check'
import { expect, test } from 'vitest'
import { foldLineage } from '../src/lineage/fold.ts'

// The console runs in browsers, which have this. Node 20 does not.
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map())

test('folding any graph keeps every node, and never puts a contained one with one that is not', () => {
  const kinds = fc.array(fc.record({ kind: fc.constantFrom('run', 'memory'), contained: fc.boolean() }), {
    minLength: 1,
    size: 'medium',
  })
  const holds = fc.property(kinds, fc.array(fc.tuple(fc.nat(), fc.nat()), { size: 'medium' }), (given, pairs) => {
    const nodes = given.map((node, place) => ({ ...node, key: `${place}` }))
    const edges = pairs.map(([from, to]) => ({ from: `${from % nodes.length}`, to: `${to % nodes.length}` }))
    const { groups } = foldLineage({ nodes, edges })
    expect(groups.flatMap(({ members }) => members).sort((a, b) => a.key - b.key)).toEqual(nodes)
    for (const { members } of groups)
      expect(new Set(members.map(({ kind, contained }) => kind + contained)).size).toBe(1)
  })
  fc.assert(holds, { seed: 1 })
})
