import { clearOutbox, readOutbox } from '@cordon/ledger'
import { METRICS, persist, repeat, type Service } from '@cordon/runtime'
import { publishInOrder } from './publish.ts'
import { ensureStream } from './stream.ts'

const COMMITS_PER_ROUND = 64
const BUSY_REST_MS = 100
const IDLE_REST_MS = 200
/** Enough for a cluster to elect its leader. */
const START_TRIES = 20

/**
 * Publishes committed entries to the event stream, at least once and in order for each run. Replicas need no lock: each
 * publishes from the oldest commit on, and the stream drops an id that it has seen.
 */
export const relayService: Service = async ({ db, nats, log, settings }) => {
  await persist(log, 'making the stream', START_TRIES, () => ensureStream(nats, settings))
  return repeat(log, 'relaying events', async () => {
    const { commits, entries } = await readOutbox(db, COMMITS_PER_ROUND)
    METRICS.relayLag.set(entries[0] ? (Date.now() - entries[0].at) / 1000 : 0)
    if (commits.length === 0) return IDLE_REST_MS
    await publishInOrder(nats, entries).catch(async (error: unknown) => {
      // NATS may have come back without its store.
      await ensureStream(nats, settings)
      throw error
    })
    METRICS.eventsPublished.inc(entries.reduce((sum, { notes }) => sum + notes.length, 0))
    await clearOutbox(db, commits)
    return commits.length < COMMITS_PER_ROUND ? BUSY_REST_MS : 0
  })
}
