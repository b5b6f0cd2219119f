import { markPublished, readOutbox, secondsBehind } from '@cordon/ledger'
import { METRICS, persist, repeat, type Service } from '@cordon/runtime'
import { jetstreamManager } from '@nats-io/jetstream'
import { publishInOrder } from './publish.ts'
import { ensureStream } from './stream.ts'
import { TailGuard } from './tail.ts'

const COMMITS_PER_ROUND = 64
const BUSY_REST_MS = 100
const IDLE_REST_MS = 200
/** Enough for a cluster to elect its leader. */
const START_TRIES = 20

/**
 * Publishes committed entries to the event stream, at least once and in order for each run. Replicas need no lock: each
 * publishes from the oldest commit on, and the stream drops an id that it has seen.
 */
export const relayService: Service = async (fabric) => {
  const { db, nats, log, settings } = fabric
  await persist(log, 'making the stream', START_TRIES, () => ensureStream(nats, settings))
  const tail = new TailGuard(fabric, await jetstreamManager(nats, { checkAPI: false }))
  const relay = async (): Promise<number> => {
    const unpublished = await readOutbox(db, COMMITS_PER_ROUND)
    const { commits, runs } = unpublished
    METRICS.relayLag.set(secondsBehind(unpublished))
    if (commits.length > 0 || tail.isDue) await tail.mend()
    if (commits.length === 0) return IDLE_REST_MS
    const receipt = await publishInOrder(nats, runs)
    // A receipt vouches for all before it, so it is not kept if the stream has lost anything meanwhile.
    if (!(await tail.isWhole())) return 0
    await markPublished(db, unpublished, receipt)
    return commits.length < COMMITS_PER_ROUND ? BUSY_REST_MS : 0
  }
  return repeat(log, 'relaying events', () =>
    relay().catch(async (error: unknown) => {
      // NATS may have come back without its store.
      await ensureStream(nats, settings)
      throw error
    }),
  )
}
