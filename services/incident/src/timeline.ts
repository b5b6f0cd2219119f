import { mapStrings } from '@cordon/inspect'
import { type Database, readEntries, readEntry, type StoredEntry } from '@cordon/ledger'
import {
  CordonError,
  type Entry,
  entryId,
  getEntry,
  getTimeline,
  parseEntryId,
  type RunKey,
  stringifyJson,
  type TimelineEntry,
} from '@cordon/protocol'
import { type Fabric, type Running, readCursor, serveOperation, together } from '@cordon/runtime'
import { isFailure } from './effects.ts'
import { decisionOf, factsOf, hasReason } from './entries.ts'
import { requireRun } from './runs.ts'
import { isoTime } from './tables.ts'

/** One entry's evidence can be many megabytes, so few are held at once. */
const ENTRIES_PER_READ = 16
const CLIP_LENGTH = 16_000
const CLIPPED_STRING_LENGTH = 4000
const SANITIZING = new Set(['secret_masked', 'hidden_text_removed', 'links_disarmed'])
const APPROVING = new Set(['approved', 'granted', 'spent', 'grant_used'])

export function serveTimelines(fabric: Fabric): Running {
  const { db } = fabric
  return together(
    serveOperation(fabric, getTimeline, async ({ run, after, limit }, { tenant }) => {
      await db.tenant(tenant, (tx) => requireRun(tx, { tenant, run }))
      const items: TimelineEntry[] = []
      for await (const stored of scanEvidence(db, { tenant, run }, readCursor(after, 0)[0])) {
        if (items.length === limit) return { items, next: String(items.at(-1)?.seq) }
        items.push(clip(toTimelineEntry(stored)))
      }
      return { items }
    }),
    serveOperation(fabric, getEntry, async ({ id }, { tenant }) => {
      const { run, seq } = parseEntryId(id)
      const stored = await db.tenant(tenant, (tx) => readEntry(tx, { tenant, run }, seq))
      if (!stored) throw new CordonError('not_found', `there is no entry ${id}`)
      return toTimelineEntry(stored)
    }),
  )
}

/** A run's entries after `after`, with their evidence. */
export async function* scanEvidence(db: Database, key: RunKey, after = 0): AsyncGenerator<StoredEntry> {
  for (let position: number | undefined = after; position !== undefined; ) {
    const page = { after: Math.min(position, 2 ** 31 - 1), limit: ENTRIES_PER_READ }
    const some: StoredEntry[] = await db.tenant(key.tenant, (tx) => readEntries(tx, key, page))
    yield* some
    position = some[ENTRIES_PER_READ - 1]?.entry.seq
  }
}

export function toTimelineEntry({ entry, evidence }: StoredEntry): TimelineEntry {
  const { run, seq, at, actor, notes } = entry
  return { id: entryId(run, seq), seq, at: isoTime(at), actor, outcome: outcomeOf(entry), notes, evidence }
}

/** Cuts long evidence short: its long strings, or if that is not enough, its long fields. */
export function clip(item: TimelineEntry): TimelineEntry {
  if (!item.evidence || stringifyJson(item.evidence).length <= CLIP_LENGTH) return item
  const fields = Object.entries(item.evidence).map(([name, value]) => {
    const shorter = mapStrings(value, (text) => text.slice(0, CLIPPED_STRING_LENGTH)).value
    const text = stringifyJson(shorter)
    return [name, text.length > CLIP_LENGTH ? text.slice(0, CLIPPED_STRING_LENGTH) : shorter]
  })
  return { ...item, evidence: Object.fromEntries(fields), clipped: true }
}

function outcomeOf(entry: Entry): TimelineEntry['outcome'] {
  const decision = decisionOf(entry)
  if (decision && decision.verdict !== 'allow') return decision.verdict === 'ask' ? 'held' : 'blocked'
  if (factsOf(entry, 'approval').some(({ action }) => APPROVING.has(action))) return 'approved'
  if (!decision) return 'recorded'
  const signals = factsOf(entry, 'label').flatMap((label) => label.signals ?? [])
  if (hasReason(decision, SANITIZING) || signals.some((signal) => SANITIZING.has(signal))) return 'sanitized'
  if (decision.hook !== 'POST_TOOL') return 'allowed'
  return isFailure(entry) ? 'no_effect' : 'executed'
}
