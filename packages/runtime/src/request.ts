import { CordonError, type ServiceName } from '@cordon/protocol'
import { type Msg, type NatsConnection, type RequestOptions, TimeoutError } from '@nats-io/transport-node'

/** How to fail each request that waits on a connection. Absent while the connection is down. */
const waiting = new WeakMap<NatsConnection, Set<() => void>>()

/** A reply does not outlive its connection, so losing that fails every request at once, and new ones until it is back. */
export function setConnected(nats: NatsConnection, isConnected: boolean): void {
  for (const fail of waiting.get(nats) ?? []) fail()
  if (isConnected) waiting.set(nats, new Set())
  else waiting.delete(nats)
}

/** A request to one of the fabric's own services. Getting no answer is a fault that names the service. */
export function request(
  nats: NatsConnection,
  service: ServiceName,
  subject: string,
  body: Uint8Array,
  options: RequestOptions,
): Promise<Msg> {
  return new Promise((resolve, reject) => {
    const pending = waiting.get(nats)
    const fail = (error?: unknown): void =>
      reject(
        new CordonError(
          error instanceof TimeoutError ? 'timeout' : 'unavailable',
          `the ${service} service is unavailable`,
        ),
      )
    if (!pending) return fail()
    pending.add(fail)
    nats
      .request(subject, body, options)
      .then(resolve, fail)
      .finally(() => pending.delete(fail))
  })
}
