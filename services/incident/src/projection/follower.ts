import type { Database } from '@cordon/ledger'
import { CordonError, LIMITS } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import type { JetStreamManager, JsMsg } from '@nats-io/jetstream'
import { Mutex } from 'async-mutex'
import { sql } from 'kysely'
import { readStream, streamInfo } from '../events/stream.ts'
import { own } from '../tables.ts'
import { project, type Reach } from './project.ts'

const EVENTS_PER_BATCH = 2000
const RUNS_PER_RESYNC = 1000
/** Looking at one run's head costs about as much as reading this many events. */
const EVENTS_PER_HEAD = 4
const ID_WITHIN = 2 * LIMITS.idLength + 64
const CATCH_UP_MS = 90_000

interface Cursor {
  stream_created: string
  position: number
}

/**
 * Follows the event stream. An event only says that a run has reached an entry: what is projected is read from the
 * ledger, once. So a repeated, late or lost event changes nothing, and replicas need not agree on who reads what.
 */
export class Follower {
  readonly #fabric: Pick<Fabric, 'db' | 'log'>
  readonly #manager: JetStreamManager
  readonly #turns = new Mutex()
  #cursor: Cursor | undefined

  constructor(fabric: Pick<Fabric, 'db' | 'log'>, manager: JetStreamManager) {
    this.#fabric = fabric
    this.#manager = manager
  }

  /** Projects one batch. Says how far that got, and where the stream ended before it. */
  advance(): Promise<{ position: number; end: number }> {
    return this.#turns.runExclusive(async () => {
      const { created, state } = await streamInfo(this.#manager)
      const isDone = this.#cursor?.stream_created === created && this.#cursor.position === state.last_seq
      if (!isDone) this.#cursor = await this.#next(created, state.first_seq, state.last_seq)
      return { position: (this.#cursor as Cursor).position, end: state.last_seq }
    })
  }

  /** Returns once all of the tenant's entries that were committed before the call are projected. `*` is every tenant. */
  async catchUp(tenant: string): Promise<void> {
    // In this order: an entry leaves the outbox only once it is in the stream.
    const unpublished = await readUnpublished(this.#fabric.db, tenant)
    const deadline = Date.now() + CATCH_UP_MS
    let { position, end } = await this.advance()
    while (position < end) {
      if (Date.now() > deadline) throw new CordonError('unavailable', 'the incident service is catching up; try again')
      ;({ position } = await this.advance())
    }
    await project(this.#fabric, unpublished)
  }

  async #next(created: string, first: number, last: number): Promise<Cursor> {
    const { db } = this.#fabric
    const stored = await db.platform((tx) => own(tx).selectFrom('stream_cursor').selectAll().executeTakeFirst())
    const isLost = stored?.stream_created !== created || stored.position < first - 1
    if (isLost || (await hasFewerRuns(db, (last - stored.position) / EVENTS_PER_HEAD))) {
      await this.#resync()
      return saveCursor(db, { stream_created: created, position: last })
    }
    if (stored.position >= last) return stored
    const { messages } = await readStream(this.#manager, { opt_start_seq: stored.position + 1 }, EVENTS_PER_BATCH)
    await project(this.#fabric, messages.flatMap(reachOf))
    return saveCursor(db, { stream_created: created, position: messages.at(-1)?.seq ?? stored.position })
  }

  /** The heads of the runs say all that the stream would: for when it is new, has dropped unread events, or is the longer read. */
  async #resync(): Promise<void> {
    for (let after: Reach | undefined = { tenant: '', run: '', seq: 0 }; after; ) {
      const { tenant, run }: Reach = after
      const { rows }: { rows: Reach[] } = await this.#fabric.db.platform((tx) =>
        sql<Reach>`select tenant, run, seq from runs where (tenant, run) > (${tenant}, ${run})
          order by tenant, run limit ${RUNS_PER_RESYNC}`.execute(tx),
      )
      await project(this.#fabric, rows)
      after = rows[RUNS_PER_RESYNC - 1]
    }
  }
}

/** The id comes early in an event and names its entry, so the rest is never parsed. */
function reachOf({ data }: JsMsg): Reach[] {
  const start = Buffer.from(data.buffer, data.byteOffset, data.length).toString('latin1', 0, ID_WITHIN)
  const [, tenant, run, seq] = /"id":"([\w:@-]+)\.([\w:@-]+)\.(\d{1,9})\.\d+"/.exec(start) ?? []
  return tenant && run ? [{ tenant, run, seq: Number(seq) }] : []
}

async function hasFewerRuns(db: Database, than: number): Promise<boolean> {
  const limit = Math.floor(than)
  if (limit < 1) return false
  const { rows } = await db.platform((tx) => sql`select from runs offset ${limit - 1} limit 1`.execute(tx))
  return rows.length === 0
}

async function readUnpublished(db: Database, tenant: string): Promise<Reach[]> {
  const { rows } = await db.platform((tx) =>
    sql<Reach>`select k.tenant, k.run, max(k.seq) as seq from outbox, unnest(tenants, runs, seqs) as k(tenant, run, seq)
      where ${tenant} in (k.tenant, '*') group by k.tenant, k.run`.execute(tx),
  )
  return rows
}

async function saveCursor(db: Database, cursor: Cursor): Promise<Cursor> {
  await db.platform((tx) =>
    sql`insert into stream_cursor as c (stream_created, position) values (${cursor.stream_created}, ${cursor.position})
      on conflict (tenant) do update set stream_created = excluded.stream_created, position = excluded.position
      where c.stream_created <> excluded.stream_created or c.position < excluded.position`.execute(tx),
  )
  return cursor
}
