import type { Msg } from '@nats-io/transport-node'
import type { Fabric, Running } from './fabric.ts'

/** Shares the messages on `subjects` among a service's replicas. Stopping waits for those already taken. */
export function subscribe(
  { nats, log }: Pick<Fabric, 'nats' | 'log'>,
  queue: string,
  subjects: string[],
  handle: (message: Msg) => Promise<void>,
): Running {
  const inFlight = new Set<Promise<unknown>>()
  const callback = (error: Error | null, message: Msg): void => {
    if (error) {
      log.error({ err: error, subjects }, 'subscription failed')
      return
    }
    const handled: Promise<unknown> = handle(message)
      .catch((err: unknown) => log.error({ err, subjects }, 'message not answered'))
      .then(() => inFlight.delete(handled))
    inFlight.add(handled)
  }
  const subscriptions = subjects.map((subject) => nats.subscribe(subject, { queue, callback }))
  return {
    async stop(): Promise<void> {
      await Promise.allSettled(subscriptions.map((subscription) => subscription.drain()))
      await Promise.all(inFlight)
    },
  }
}
