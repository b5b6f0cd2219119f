import { readableEntry } from '@cordon/ledger'
import { type CordonEvent, EVENT_CONTENT_TYPE, eventOf, eventSubject } from '@cordon/protocol'
import { inboxOf } from '@cordon/protocol/requests'
import { headers, type Msg, type NatsConnection } from '@nats-io/transport-node'

const ACK_TIMEOUT_MS = 5000

interface Outgoing {
  subject: string
  event: CordonEvent
}

/**
 * Publishes in waves, with at most one event of a run in each, so that a failure cannot reorder a run's events. Returns
 * how many there were.
 */
export async function publishInOrder(nats: NatsConnection, runs: string[][]): Promise<number> {
  let published = 0
  for (const wave of wavesOf(runs.map(eventsOf))) {
    await store(nats, wave)
    published += wave.length
  }
  return published
}

/** Each entry is parsed only when its wave is due, so that it is garbage before the collector would have to move it. */
function* eventsOf(bodies: string[]): Generator<Outgoing> {
  for (const body of bodies) {
    const entry = readableEntry(body)
    if (!entry) continue
    for (const [index, note] of entry.notes.entries())
      yield { subject: eventSubject(entry.tenant, note.type), event: eventOf(entry, note, index) }
  }
}

function* wavesOf(runs: Iterator<Outgoing>[]): Generator<Outgoing[]> {
  for (let left = runs; ; ) {
    const wave: Outgoing[] = []
    left = left.filter((run) => {
      const { done, value } = run.next()
      return !done && wave.push(value)
    })
    if (wave.length === 0) return
    yield wave
  }
}

/** Resolves once the stream has all of them. The library's `publish` costs a timer, an error and a write for each. */
function store(nats: NatsConnection, events: Outgoing[]): Promise<void> {
  const inbox = inboxOf(nats)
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
    for (const { subject, event } of events) {
      fields.set('Nats-Msg-Id', event.id)
      nats.publish(subject, Buffer.from(JSON.stringify(event)), { reply: inbox, headers: fields })
    }
  })
}

function problemWith(ack: Msg): string | undefined {
  return ack.data.length === 0
    ? 'no stream answers'
    : ack.json<{ error?: { description: string } }>().error?.description
}
