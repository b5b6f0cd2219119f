import type { Lineage, LineageNode } from '@cordon/protocol'

/** More boxes than this above each other cannot be read. */
const MOST_APART = 4

/** A box of the drawing: one node, or all those of one kind and state that lie equally far from the start. */
export interface Group {
  members: [LineageNode, ...LineageNode[]]
}

export interface Folded {
  groups: Group[]
  /** Each pair of groups that has an edge, by their places in `groups`. */
  links: [from: number, to: number][]
}

export function foldLineage({ nodes, edges }: Pick<Lineage, 'nodes' | 'edges'>): Folded {
  const depths = depthsOf({ nodes, edges })
  const alike = Map.groupBy(nodes, ({ key, kind }) => `${depths.get(key)} ${kind}`)
  const groups = [...alike.values()]
    .flatMap((some) => [
      ...Map.groupBy(some, (node) => (some.length > MOST_APART ? node.contained : node.key)).values(),
    ])
    .map((members) => ({ members }) as Group)
  const places = new Map(groups.flatMap(({ members }, place) => members.map(({ key }) => [key, place])))
  const links = edges
    .map(({ from, to }) => [places.get(from), places.get(to)])
    .filter((pair): pair is [number, number] => pair[0] !== pair[1] && !pair.includes(undefined))
  return { groups, links: [...new Map(links.map((pair) => [pair.join(), pair])).values()] }
}

function depthsOf({ nodes, edges }: Pick<Lineage, 'nodes' | 'edges'>): Map<string, number> {
  const outward = Map.groupBy(edges, ({ from }) => from)
  const entered = new Set(edges.map(({ to }) => to))
  const roots = nodes.filter(({ key }) => !entered.has(key))
  const depths = new Map((roots.length > 0 ? roots : nodes.slice(0, 1)).map(({ key }) => [key, 0]))
  // A map's iterator also visits what is added meanwhile.
  for (const [key, depth] of depths)
    for (const { to } of outward.get(key) ?? []) if (!depths.has(to)) depths.set(to, depth + 1)
  return depths
}
