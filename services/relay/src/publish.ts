import { type Entry, EVENT_CONTENT_TYPE, eventOf, eventSubject } from '@cordon/protocol'
import type { JetStreamClient } from '@nats-io/jetstream'
import { headers } from '@nats-io/transport-node'

/** Runs go side by side. Within one, an event waits for the one before to be stored, so a failure cannot reorder them. */
export async function publishInOrder(stream: JetStreamClient, entries: Entry[]): Promise<void> {
  const lastOfRun = new Map<string, Promise<void>>()
  for (const entry of entries) {
    const run = `${entry.tenant}.${entry.run}`
    const before = lastOfRun.get(run)
    lastOfRun.set(run, before ? before.then(() => publish(stream, entry)) : publish(stream, entry))
  }
  const failure = (await Promise.allSettled(lastOfRun.values())).find((result) => result.status === 'rejected')
  if (failure) throw failure.reason
}

async function publish(stream: JetStreamClient, entry: Entry): Promise<void> {
  for (const [index, note] of entry.notes.entries()) {
    const event = eventOf(entry, note, index)
    const typed = headers()
    typed.set('Content-Type', EVENT_CONTENT_TYPE)
    await stream.publish(eventSubject(entry.tenant, note.type), JSON.stringify(event), {
      msgID: event.id,
      headers: typed,
    })
  }
}
