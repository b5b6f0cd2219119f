import { EVENT_STREAM, eventSubject } from '@cordon/protocol'
import type { Settings } from '@cordon/runtime'
import { JetStreamApiCodes, JetStreamApiError, jetstreamManager } from '@nats-io/jetstream'
import { type NatsConnection, nanos } from '@nats-io/transport-node'

const DAY_MS = 24 * 60 * 60_000

/** Makes the stream if it is missing. One that exists is left as its operator has set it. */
export async function ensureStream(nats: NatsConnection, { streamReplicas }: Settings): Promise<void> {
  const { streams } = await jetstreamManager(nats, { checkAPI: false })
  try {
    await streams.info(EVENT_STREAM)
  } catch (error) {
    if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)) throw error
    await streams.add({
      name: EVENT_STREAM,
      subjects: [eventSubject('*', '*')],
      num_replicas: streamReplicas,
      max_age: nanos(30 * DAY_MS),
      deny_delete: true,
      deny_purge: true,
    })
  }
}
