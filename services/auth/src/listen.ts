import type { Fabric, Running } from '@cordon/runtime'
import type { Msg, NatsConnection } from '@nats-io/transport-node'

/** Handles a subject's messages, shared among the replicas. A failure is logged and leaves the request unanswered. */
export function listen(
  { log }: Fabric,
  nats: NatsConnection,
  subject: string,
  handle: (message: Msg) => Promise<void>,
): Running {
  const subscription = nats.subscribe(subject, {
    queue: 'auth',
    callback: (error, message) => {
      const handled = error ? Promise.reject(error) : handle(message)
      handled.catch((err: unknown) => log.warn({ err, subject }, 'could not handle a message'))
    },
  })
  return { stop: async () => subscription.unsubscribe() }
}
