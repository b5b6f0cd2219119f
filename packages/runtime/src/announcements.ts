import type { Link } from '@cordon/ledger'
import { ANNOUNCE_SUBJECT } from '@cordon/protocol'
import { createInbox, type NatsConnection } from '@nats-io/transport-node'
import { LRUCache } from 'lru-cache'

const MAX_HELD_BYTES = 8 * 1024 * 1024
const MAX_HELD_FOR_A_RUN = 64 * 1024

/**
 * Tells other replicas of committed entries, so that their next step on a run seldom needs the database. What is heard
 * stays unparsed until that step comes. Losing any of it costs a catch-up and nothing more.
 */
export class Announcements {
  readonly #nats: NatsConnection
  readonly #sender = createInbox('replica')
  readonly #heard = new LRUCache<string, string>({
    maxSize: MAX_HELD_BYTES,
    maxEntrySize: MAX_HELD_FOR_A_RUN,
    sizeCalculation: (bodies) => bodies.length,
  })
  #outgoing = ''
  #isListening = false

  constructor(nats: NatsConnection) {
    this.#nats = nats
  }

  announce(id: string, { body }: Link): void {
    if (body.length > MAX_HELD_FOR_A_RUN) return
    // A microtask later the commit's other entries have been added, and none of their answers has left yet.
    if (!this.#outgoing) queueMicrotask(() => this.#flush())
    this.#outgoing += `\n${id}\n${body}`
  }

  /** The bodies heard for a run since the last call, oldest first. */
  take(id: string): string[] {
    if (!this.#isListening) this.#listen()
    const bodies = this.#heard.get(id)
    this.#heard.delete(id)
    return bodies?.split('\n') ?? []
  }

  #flush(): void {
    const message = this.#sender + this.#outgoing
    this.#outgoing = ''
    try {
      this.#nats.publish(ANNOUNCE_SUBJECT, message)
    } catch {
      // Nothing rests on this message.
    }
  }

  #listen(): void {
    this.#isListening = true
    const sender = Buffer.from(this.#sender)
    this.#nats.subscribe(ANNOUNCE_SUBJECT, {
      callback: (error, message) => {
        if (error || sender.equals(message.data.subarray(0, sender.length))) return
        const lines = message.string().split('\n')
        for (let at = 1; at + 1 < lines.length; at += 2) {
          const [id, body] = [lines[at], lines[at + 1]] as [string, string]
          const earlier = this.#heard.peek(id)
          this.#heard.set(id, earlier ? `${earlier}\n${body}` : body)
        }
      },
    })
  }
}
