import { setTimeout } from 'node:timers/promises'
import { type CordonEvent, type Entry, EVENT_STREAM } from '@cordon/protocol'
import { jetstream, jetstreamManager } from '@nats-io/jetstream'
import type { NatsConnection } from '@nats-io/transport-node'
import type { Rig } from './rig.ts'

/** What the fabric kept for some tenants. */
export interface Kept {
  /** In order within each run. `tenant`, `run` and `seq` are the row's own. */
  rows: { tenant: string; run: string; seq: number; hash: string; body: string; entry: Entry }[]
  heads: { tenant: string; run: string; seq: number }[]
  /** What the ledger holds in place of a digest. */
  aliasOf(digest: string): string
  /** In the stream's order. */
  events: ({ under: string } & Pick<CordonEvent, 'id' | 'tenant' | 'run' | 'seq'>)[]
}

/** The place of the stream's last message. It waits for a leader. */
export async function streamEnd(nats: NatsConnection, patienceMs: number): Promise<number> {
  const { streams } = await jetstreamManager(nats, { checkAPI: false })
  for (const deadline = Date.now() + patienceMs; ; await setTimeout(200)) {
    const info = await streams.info(EVENT_STREAM).catch(() => undefined)
    if (info?.cluster?.leader && info.config.num_replicas === 3) return info.state.last_seq
    if (Date.now() > deadline) throw new Error('there is no stream with three replicas and a leader')
  }
}

/** Reads the ledger, lets the relay publish all of that, and reads the stream past `after`. */
export async function readKept(
  rig: Rig,
  nats: NatsConnection,
  { tenants, after, patienceMs }: { tenants: string[]; after: number; patienceMs: number },
): Promise<Kept> {
  // Heads come first, since a request that its client gave up on may still commit.
  const heads = await rig.sql('select tenant, run, seq from runs where tenant = any($1)', [tenants])
  const rows = await rig.sql('select * from entries where tenant = any($1) order by tenant, run, seq', [tenants])
  await awaitRelay(rig, patienceMs)
  return {
    aliasOf: rig.aliasOf,
    heads: heads as Kept['heads'],
    rows: rows.map((row) => ({ ...row, entry: JSON.parse(row.body) })) as Kept['rows'],
    events: await readStream(nats, after, patienceMs),
  }
}

/** Gives up when the relay has made no headway for `patienceMs`. The checker then finds what is missing. */
async function awaitRelay(rig: Rig, patienceMs: number): Promise<void> {
  const [newest] = await rig.sql('select max(id) as id from outbox')
  let [left, deadline] = [Number.POSITIVE_INFINITY, Date.now() + patienceMs]
  while (left > 0 && Date.now() < deadline) {
    const [row] = await rig.sql('select count(*)::int from outbox where id <= $1', [newest?.id])
    if (row?.count < left) [left, deadline] = [row?.count, Date.now() + patienceMs]
    if (left > 0) await setTimeout(200)
  }
}

async function readStream(nats: NatsConnection, after: number, patienceMs: number): Promise<Kept['events']> {
  const end = await streamEnd(nats, patienceMs)
  const events: Kept['events'] = []
  if (end <= after) return events
  const { consumers } = jetstream(nats, { timeout: patienceMs })
  const consumer = await consumers.get(EVENT_STREAM, { opt_start_seq: after + 1 })
  for await (const message of await consumer.consume({ max_messages: 2000 })) {
    const { id, tenant, run, seq } = message.json<CordonEvent>()
    events.push({ under: message.subject.split('.')[2] as string, id, tenant, run, seq })
    if (message.seq >= end) break
  }
  return events
}
