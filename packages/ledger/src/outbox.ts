import type { Entry } from '@cordon/protocol'
import { sql } from 'kysely'
import type { Connection } from './connections.ts'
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
        select string_agg((select body from entries e where (e.tenant, e.run, e.seq) = (k.tenant, k.run, k.seq)), E'\n')
        from unnest(o.tenants, o.runs, o.seqs) as k(tenant, run, seq)
      ) as bodies
      from outbox o order by id limit ${limit}`.execute(tx),
  )
  return {
    commits: rows.map(({ id }) => id),
    entries: rows.flatMap(({ bodies }) => bodies?.split('\n').flatMap(readable) ?? []),
  }
}

/** A damaged entry must not hold up every tenant's events. Finding it is the audit's job. */
function readable(body: string): Entry[] {
  try {
    const entry: Entry = JSON.parse(body)
    return Array.isArray(entry.notes) && Number.isSafeInteger(entry.at) ? [entry] : []
  } catch {
    return []
  }
}

export async function clearOutbox(db: Database, commits: number[]): Promise<void> {
  await db.platform((tx) => sql`delete from outbox where id = any(${commits}::bigint[])`.execute(tx))
}

/** How many commits wait for the relay, and how long ago the oldest of them was made. */
export async function readBacklog(db: Database): Promise<{ commits: number; seconds: number }> {
  const { rows } = await db.platform((tx) =>
    sql<{ commits: number }>`select count(*) as commits from outbox`.execute(tx),
  )
  const [oldest] = (await readOutbox(db, 1)).entries
  return { commits: rows[0]?.commits ?? 0, seconds: oldest ? Math.max(0, (Date.now() - oldest.at) / 1000) : 0 }
}

/** Has the relay publish again every entry of the runs that have moved since `since`. Returns how many that is. */
export async function refillOutbox(owner: Connection, since: Date): Promise<number> {
  const { rows } = await owner.query(
    `with placed as (
       select tenant, run, e.seq, row_number() over (order by r.started_at, tenant, run, e.seq) as place
       from runs r join entries e using (tenant, run) where r.updated_at >= $1
     ), queued as (
       insert into outbox (tenants, runs, seqs)
       select array_agg(tenant order by place), array_agg(run order by place), array_agg(seq order by place)
       from placed group by place / 16 order by place / 16
     )
     select count(*) as entries from placed`,
    [since],
  )
  return (rows[0] as { entries: number }).entries
}
