import type { Entry } from '@cordon/protocol'
import { sql } from 'kysely'
import type { Database } from './database.ts'

export interface Unpublished {
  commits: number[]
  /** In order within each run: an entry's commit began after that of the one before had ended. */
  entries: Entry[]
}

/** The entries of the oldest commits that are not yet published. */
export async function readOutbox(db: Database, limit: number): Promise<Unpublished> {
  const { rows } = await db.platform((tx) =>
    sql<{ id: number; bodies: string | null }>`
      select id, (
        select string_agg((select body from entries e where (e.tenant, e.run, e.seq) = (k.tenant, k.run, k.seq)), ',')
        from unnest(o.tenants, o.runs, o.seqs) as k(tenant, run, seq)
      ) as bodies
      from outbox o order by id limit ${limit}`.execute(tx),
  )
  return { commits: rows.map(({ id }) => id), entries: rows.flatMap(({ bodies }) => JSON.parse(`[${bodies ?? ''}]`)) }
}

export async function clearOutbox(db: Database, commits: number[]): Promise<void> {
  await db.platform((tx) => sql`delete from outbox where id = any(${commits}::bigint[])`.execute(tx))
}
