import { CompiledQuery, type Insertable } from 'kysely'
import type { ApprovalsTable } from './approvals.ts'
import type { Link } from './chain.ts'
import type { Database } from './database.ts'
import type { Tx } from './tables.ts'

export interface Append extends Link {
  /** The control version that the entry was decided under, if it depends on one. */
  controlVersion?: number
  /** JSON text. */
  evidence?: string
  /** The encrypted answer, for a retry. */
  answer?: string
  /** The inbox's row for a request that the entry opens. */
  approval?: Insertable<ApprovalsTable>
}

/** `conflict`: the run has entries that the writer had not seen. `stale`: the tenant's controls have changed. */
export type AppendResult = 'appended' | 'conflict' | 'stale'

type Outcome = { versions: (number | string)[]; refused: string[] }

const APPEND = 'select * from append_entries($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12::text::json)'

/** Appends entries of different runs in one commit. One that is refused leaves the others alone. */
export function appendBatch(db: Database, batch: Append[]): Promise<AppendResult[]> {
  return appendBy((values) => db.query<Outcome>(APPEND, values), batch)
}

/** Appends one entry as part of a larger transaction. */
export async function appendWithin(tx: Tx, append: Append): Promise<AppendResult> {
  const send = async (values: unknown[]): Promise<Outcome[]> =>
    (await tx.executeQuery<Outcome>(CompiledQuery.raw(APPEND, values))).rows
  return (await appendBy(send, [append]))[0] as AppendResult
}

async function appendBy(send: (values: unknown[]) => Promise<Outcome[]>, batch: Append[]): Promise<AppendResult[]> {
  const ordered = batch.toSorted(byKey)
  const tenants = [...new Set(ordered.map(({ entry }) => entry.tenant))]
  const [{ versions, refused }] = (await send([tenants, ...columnsOf(ordered)])) as [Outcome]
  return batch.map(({ entry, hash, controlVersion }) => {
    if (!refused.includes(hash)) return 'appended'
    const isStale = controlVersion !== undefined && controlVersion !== Number(versions[tenants.indexOf(entry.tenant)])
    return isStale ? 'stale' : 'conflict'
  })
}

function byKey({ entry: one }: Append, { entry: other }: Append): number {
  return (one.tenant === other.tenant ? one.run < other.run : one.tenant < other.tenant) ? -1 : 1
}

function columnsOf(batch: Append[]): unknown[] {
  const lines = (pick: (append: Append) => string | undefined): string => batch.map(pick).join('\n')
  const approvals = batch.filter(({ approval }) => approval).map(({ hash, approval }) => [hash, approval])
  return [
    lines(({ entry }) => entry.tenant),
    lines(({ entry }) => entry.run),
    lines(({ entry }) => entry.actor),
    batch.map(({ entry }) => entry.seq),
    batch.map(({ controlVersion }) => controlVersion ?? null),
    lines(({ entry }) => entry.prev),
    lines(({ hash }) => hash),
    lines(({ body }) => body),
    lines(({ evidence }) => evidence),
    lines(({ answer }) => answer),
    approvals.length > 0 ? JSON.stringify(Object.fromEntries(approvals)) : null,
  ]
}
