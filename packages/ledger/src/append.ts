import { type RawBuilder, sql } from 'kysely'
import type { Link } from './chain.ts'
import type { Database } from './database.ts'
import type { Tx } from './tables.ts'

/** A new row that commits with an entry. All rows for one table name the same columns. */
export interface SideRow {
  table: string
  row: object
}

export interface Append extends Link {
  /** The control version that the entry was decided under, if it depends on one. */
  controlVersion?: number
  /** JSON text. */
  evidence?: string
  /** The encrypted answer, for a retry. */
  answer?: string
  rows?: SideRow[]
}

/** `conflict`: the run has entries that the writer had not seen. `stale`: the tenant's controls have changed. */
export type AppendResult = 'appended' | 'conflict' | 'stale'

const RESULTS: Record<string, AppendResult> = { '+': 'appended', c: 'conflict', s: 'stale' }

function statement(batch: Append[]): RawBuilder<{ outcome: string }> {
  const lines = (pick: (append: Append) => string | undefined): string => batch.map(pick).join('\n')
  return sql`select append_entries(
    ${lines(({ entry }) => entry.tenant)}, ${lines(({ entry }) => entry.run)}, ${lines(({ entry }) => entry.actor)},
    ${batch.map(({ entry }) => entry.seq)}, ${batch.map(({ controlVersion }) => controlVersion ?? null)},
    ${lines(({ entry }) => entry.prev)}, ${lines(({ hash }) => hash)}, ${lines(({ body }) => body)},
    ${lines(({ evidence }) => evidence)}, ${lines(({ answer }) => answer)}, ${sideRowsOf(batch)}::text::jsonb) as outcome`
}

function sideRowsOf(batch: Append[]): string {
  const byTable: Record<string, { n: number; row: object }[]> = {}
  for (const [index, { rows = [] }] of batch.entries()) {
    for (const { table, row } of rows) {
      byTable[table] ??= []
      byTable[table].push({ n: index + 1, row })
    }
  }
  return JSON.stringify(byTable)
}

function resultsOf([row]: { outcome: string }[]): AppendResult[] {
  return Array.from(row?.outcome ?? '', (mark) => RESULTS[mark] as AppendResult)
}

/** Appends entries of different runs in one commit. One that is refused leaves the others alone. */
export async function appendBatch(db: Database, batch: Append[]): Promise<AppendResult[]> {
  return resultsOf(await db.query(statement(batch)))
}

/** Appends one entry as part of a larger transaction. */
export async function appendWithin(tx: Tx, append: Append): Promise<AppendResult> {
  return resultsOf((await statement([append]).execute(tx)).rows)[0] as AppendResult
}
