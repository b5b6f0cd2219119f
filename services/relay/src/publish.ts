import { type Entry, EVENT_CONTENT_TYPE, eventOf, eventSubject } from '@cordon/protocol'
import { type ConnectionOptions, createInbox, headers, type Msg, type NatsConnection } from '@nats-io/transport-node'

const ACK_TIMEOUT_MS = 5000

interface Outgoing {
  subject: string
  id: string
  body: string
}

/** Publishes in waves, with at most one event of a run in each, so that a failure cannot reorder a run's events. */
export async function publishInOrder(nats: NatsConnection, entries: Entry[]): Promise<void> {
  const { inboxPrefix } = (nats as NatsConnection & { options: ConnectionOptions }).options
  for (const wave of wavesOf(entries)) await store(nats, createInbox(inboxPrefix), wave)
}

function wavesOf(entries: Entry[]): Outgoing[][] {
  const waves: Outgoing[][] = []
  const nextWave = new Map<string, number>()
  for (const entry of entries) {
    const run = `${entry.tenant}.${entry.run}`
    const first = nextWave.get(run) ?? 0
    nextWave.set(run, first + entry.notes.length)
    for (const [index, note] of entry.notes.entries()) {
      const event = eventOf(entry, note, index)
      waves[first + index] ??= []
      waves[first + index]?.push({
        subject: eventSubject(entry.tenant, note.type),
        id: event.id,
        body: JSON.stringify(event),
      })
    }
  }
  return waves
}

/** Resolves once the stream has all of them. The library's `publish` costs a timer, an error and a write for each. */
function store(nats: NatsConnection, inbox: string, events: Outgoing[]): Promise<void> {
  return new Promise((resolve, reject) => {
    let missing = events.length
    const timer = setTimeout(
      () => finish(new Error('the stream did not acknowledge in time')),
      ACK_TIMEOUT_MS + events.length,
    )
    const finish = (error?: Error): void => {
      clearTimeout(timer)
      acks.unsubscribe()
      if (error) reject(error)
      else resolve()
    }
    const acks = nats.subscribe(inbox, {
      callback: (error, message) => {
        const problem = error?.message ?? problemWith(message)
        if (problem) finish(new Error(problem))
        else if (--missing === 0) finish()
      },
    })
    const fields = headers()
    fields.set('Content-Type', EVENT_CONTENT_TYPE)
    for (const { subject, id, body } of events) {
      fields.set('Nats-Msg-Id', id)
      nats.publish(subject, Buffer.from(body), { reply: inbox, headers: fields })
    }
  })
}

function problemWith(ack: Msg): string | undefined {
  return ack.data.length === 0
    ? 'no stream answers'
    : ack.json<{ error?: { description: string } }>().error?.description
}
