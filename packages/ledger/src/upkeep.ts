type Query = (text: string) => Promise<unknown[]>

const MB = 1024 * 1024
const LOG_BETWEEN_CHECKPOINTS = 32 * MB
const MIN_CHANGED_ROWS = 1000
/** A table is rewritten, which gives its space back, only if that copies no more than this. Else the space is reused. */
const MAX_REWRITTEN_BYTES = 256 * MB

/** Keeps the log's folder near the size that a checkpoint needs. */
export const UPKEEP_SETTINGS = ['min_wal_size=32MB', 'max_wal_size=96MB']

interface Table {
  name: string
  live: number
  dead: number
  bytes: number
}

/** What a server's checkpointer would do. PGlite has none. */
export async function checkpointIfDue(query: Query): Promise<void> {
  const due = await query(`select 1 as due from pg_control_checkpoint()
    where pg_current_wal_insert_lsn() - redo_lsn > ${LOG_BETWEEN_CHECKPOINTS}`)
  if (due.length > 0) await query('checkpoint')
}

/** What autovacuum would do, for one table at a time. One that is mostly dead is rewritten. */
export async function vacuumIfDue(query: Query): Promise<void> {
  await query('select pg_stat_force_next_flush()')
  // The counters start again with the process, so the planner's own count stands in where it is larger.
  const [table] = (await query(`
    select * from (
      select relid::regclass::text as name, greatest(n_live_tup, reltuples - n_dead_tup)::float8 as live,
        n_dead_tup::float8 as dead, n_mod_since_analyze as changed, pg_total_relation_size(relid)::float8 as bytes
      from pg_stat_user_tables join pg_class on oid = relid
    ) as t
    where changed > ${MIN_CHANGED_ROWS} + live / 5 or bytes * dead > ${8 * MB} * (live + dead) and dead > live / 5
    order by bytes * dead / (live + dead + 1) desc limit 1`)) as Table[]
  if (!table) return
  const { name, live, dead, bytes } = table
  const isRewritten = dead > live && bytes > 8 * MB && (bytes * live) / (live + dead) < MAX_REWRITTEN_BYTES
  if (isRewritten) await query(`vacuum full ${name}`)
  await query(`vacuum analyze ${name}`)
}
