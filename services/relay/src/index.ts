import { clearOutbox, readOutbox, secondsBehind } from '@cordon/ledger'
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
    const unpublished = await readOutbox(db, COMMITS_PER_ROUND)
    const { commits, runs } = unpublished
    METRICS.relayLag.set(secondsBehind(unpublished))
    if (commits.length === 0) return IDLE_REST_MS
    const published = await publishInOrder(nats, runs).catch(async (error: unknown) => {
      // NATS may have come back without its store.
      await ensureStream(nats, settings)
      throw error
    })
    METRICS.eventsPublished.inc(published)
    await clearOutbox(db, commits)
    return commits.length < COMMITS_PER_ROUND ? BUSY_REST_MS : 0
  })
}
