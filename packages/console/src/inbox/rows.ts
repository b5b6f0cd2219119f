import type { Approval } from '@cordon/protocol'

export interface Row {
  approval: Approval
  /** It has left the queue: someone decided, or time did. */
  isGone: boolean
}

/** The rows after an update. None moves or vanishes: arrivals join at the end, oldest first. */
export function mergeRows(rows: Row[], newestFirst: Approval[]): Row[] {
  const arrivals = new Map(newestFirst.toReversed().map((approval) => [approval.id, approval]))
  const kept = rows.map(({ approval }) => {
    const fresh = arrivals.get(approval.id)
    arrivals.delete(approval.id)
    return { approval: fresh ?? approval, isGone: !fresh }
  })
  return [...kept, ...Array.from(arrivals.values(), (approval) => ({ approval, isGone: false }))]
}

/** The nearest row after (1) or before (-1) this one that is still in the queue. */
export function neighbour(rows: Row[], id: string | undefined, step: 1 | -1): string | undefined {
  const ordered = step === 1 ? rows : rows.toReversed()
  const rest = ordered.slice(ordered.findIndex(({ approval }) => approval.id === id) + 1)
  return rest.find(({ isGone }) => !isGone)?.approval.id
}
