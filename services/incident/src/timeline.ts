import type { Policy } from '@cordon/engine'
import { mapStrings } from '@cordon/inspect'
import { approvalStatus, type Database, readEntries, readEntry, type StoredEntry, withApprovals } from '@cordon/ledger'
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
import { aimsShown, type Fabric, grantShown, type Running, readCursor, serveOperation, together } from '@cordon/runtime'
import { sql } from 'kysely'
import { isFailure } from './effects.ts'
import { decisionOf, factsOf, hasReason } from './entries.ts'
import { requireRun } from './runs.ts'
import { isoTime } from './tables.ts'
import { isRoutine } from './verdicts.ts'

/** One entry's evidence can be many megabytes, so few are held at once. */
const ENTRIES_PER_READ = 16
const CLIP_LENGTH = 16_000
const CLIPPED_STRING_LENGTH = 4000
const SANITIZING = new Set(['secret_masked', 'hidden_text_removed', 'links_disarmed'])
const APPROVING = new Set(['approved', 'granted', 'spent', 'grant_used'])

export function serveTimelines(fabric: Fabric): Running {
  const { db, tenants } = fabric
  return together(
    serveOperation(fabric, getTimeline, async ({ run, after, limit, view }, { tenant }) => {
      await db.tenant(tenant, (tx) => requireRun(tx, { tenant, run }))
      const { policy } = await tenants.current(tenant)
      const items: TimelineEntry[] = []
      let next: string | undefined
      for await (const stored of scanEvidence(db, { tenant, run }, readCursor(after, 0)[0])) {
        if (view === 'brief' && isRoutine(stored)) continue
        next = items.length === limit ? String(items.at(-1)?.seq) : undefined
        if (next) break
        items.push(clip(await describeEntry(db, policy, stored)))
      }
      return { items: await withApprovalStatus(db, tenant, items), next }
    }),
    serveOperation(fabric, getEntry, async ({ id }, { tenant }) => {
      const { run, seq } = parseEntryId(id)
      const stored = await db.tenant(tenant, (tx) => readEntry(tx, { tenant, run }, seq))
      if (!stored) throw new CordonError('not_found', `there is no entry ${id}`)
      const item = await describeEntry(db, (await tenants.current(tenant)).policy, stored)
      return (await withApprovalStatus(db, tenant, [item]))[0] as TimelineEntry
    }),
  )
}

async function describeEntry(db: Database, policy: Policy, stored: StoredEntry): Promise<TimelineEntry> {
  return { ...toTimelineEntry(stored), ...aimsShown(policy, stored), grant: await grantShown(db, stored.entry) }
}

/** The log says that a call was held. What has become of it since is in the inbox, which a containment changes too. */
export async function withApprovalStatus<Item extends { id: string }>(
  db: Database,
  tenant: string,
  items: Item[],
): Promise<(Item & Pick<TimelineEntry, 'approval'>)[]> {
  const rows = await db.tenant(tenant, (tx) =>
    withApprovals(tx)
      .selectFrom('approvals')
      .select(['id', 'status', 'expires_at'])
      .where('tenant', '=', tenant)
      .where(sql<boolean>`id = any(${items.map(({ id }) => id)}::text[])`)
      .execute(),
  )
  const statuses = new Map(rows.map((row) => [row.id, approvalStatus(row)]))
  return items.map((item) => ({ ...item, approval: statuses.get(item.id) }))
}

/** A run's entries after `after` and up to `to`, with their evidence. */
export async function* scanEvidence(
  db: Database,
  key: RunKey,
  after = 0,
  to = 2 ** 31 - 1,
): AsyncGenerator<StoredEntry> {
  for (let position = after; position < to; ) {
    const page = { after: position, limit: Math.min(ENTRIES_PER_READ, to - position) }
    const some: StoredEntry[] = await db.tenant(key.tenant, (tx) => readEntries(tx, key, page))
    yield* some.filter(({ entry }) => entry.seq <= to)
    position = Math.max(position + 1, some[page.limit - 1]?.entry.seq ?? to)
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
