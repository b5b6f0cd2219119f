import type { Reason } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import { containment } from '../controls.ts'
import type { RunState } from '../state/index.ts'
import type { Context, Effects } from '../step.ts'
import { pageAndAbove, pageAt, withoutQuery } from './pages.ts'

/** What a run has read only grows, so each name is looked up once under each set of blocks. */
const cleared = new WeakMap<ReadonlySet<string>, { blocks: object; size: number }>()

/** The names by which a block covers a source: its own, that without its query, and its place whichever tool read that. */
function namesCovering(source: string): string[] {
  const places = /^tool:[^:]+:(.+)/s.exec(source)?.[1]?.split(',') ?? []
  const names = places.flatMap((place) => {
    const page = place.includes('.') ? pageAt(place) : undefined
    return [withoutQuery(place), ...(page ? pageAndAbove(page) : [])]
  })
  return [source, withoutQuery(source), ...names]
}

/** The reason to deny, if one of these sources, pages or digests is blocked. */
export function blockedAmong(sources: string[], context: Context): Reason | undefined {
  if (!context.controls.contained.source?.size) return undefined
  return containment(context, 'source', new Set(sources.flatMap(namesCovering)))
}

/** The reason to deny, if the run has read a source that has been blocked since. */
export function blockedSource({ label }: RunState, context: Context): Reason | undefined {
  return blockedRead(label.sources, context) ?? blockedRead(label.pages, context)
}

function blockedRead(names: ReadonlySet<string>, context: Context): Reason | undefined {
  const blocks = context.controls.contained.source
  const known = cleared.get(names)
  const from = known?.blocks === blocks ? (known?.size ?? 0) : 0
  if (!blocks?.size || from === names.size) return undefined
  const reason = blockedAmong([...names].slice(from), context)
  if (!reason) cleared.set(names, { blocks, size: names.size })
  return reason
}

/** A source's name hides its query, so the run keeps the pages themselves. */
export function notePages({ reads }: Call, { label }: RunState): Effects {
  const pages = reads.pages.filter((page) => !label.pages.has(page))
  return pages.length > 0 ? { changes: [{ label: { pages } }] } : {}
}
