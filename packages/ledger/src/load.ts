import type { RunKey } from '@cordon/protocol'
import type { Head } from './chain.ts'
import type { Database } from './database.ts'

export interface Snapshot extends Head {
  /** Names the shape of `state`. A snapshot of another shape is passed over, and the log is folded instead. */
  format: string
  state: Buffer
}

export interface LoadedRun {
  /** Absent if there is no such run. */
  head: (Head & { agent: string }) | undefined
  snapshot: Omit<Snapshot, 'format'> | undefined
  entries: (Head & { body: string })[]
}

/** What a reader who has folded a run up to `after` needs to reach its head. */
export async function loadRun(
  db: Database,
  { tenant, run }: RunKey,
  after: number,
  format: string,
): Promise<LoadedRun> {
  type Row = Head & { part: 'head' | 'snapshot' | 'entry'; body: string }
  const [head, ...rest] = await db.query<Row>('select * from load_run($1, $2, $3, $4)', [tenant, run, after, format])
  const saved = rest[0]?.part === 'snapshot' ? rest.shift() : undefined
  const snapshot = saved && { seq: saved.seq, hash: saved.hash, state: Buffer.from(saved.body, 'base64') }
  return { head: head && { seq: head.seq, hash: head.hash, agent: head.body }, snapshot, entries: rest }
}

export async function saveSnapshot(db: Database, { tenant, run }: RunKey, snapshot: Snapshot): Promise<void> {
  const { format, seq, hash, state } = snapshot
  await db.query('select save_snapshot($1, $2, $3, $4, $5, $6)', [
    tenant,
    run,
    format,
    seq,
    hash,
    state.toString('base64'),
  ])
}
