import type { Filter } from './proxy.ts'
import type { Random } from './random.ts'

const PUBLISH = /^H?PUB (\S+) (?:.* )?(\d+)\r\n/
/** Hooks, operations, events and announcements, and the replies to them. */
const OURS = /^(cordon|_INBOX|_SERVICE)\./
const ONE_IN = 5
const LONGEST_DELAY_MS = 400

/** Reads the NATS protocol, to deliver single messages twice, or after those that were sent later. */
export class Meddler {
  mode: 'duplicate' | 'delay' | undefined
  readonly counts = { duplicate: 0, delay: 0 }
  readonly #random: Random

  constructor(random: Random) {
    this.#random = random
  }

  readonly filter: Filter = (send) => {
    let rest: Buffer = Buffer.alloc(0)
    return (chunk) => {
      rest = Buffer.concat([rest, chunk])
      const passed: Buffer[] = []
      for (let frame = firstFrame(rest); frame; frame = firstFrame(rest)) {
        rest = rest.subarray(frame.bytes.length)
        if (this.#passes(frame, send)) passed.push(frame.bytes)
      }
      if (passed.length > 0) send(Buffer.concat(passed))
    }
  }

  #passes({ subject, bytes }: Frame, send: (bytes: Buffer) => void): boolean {
    if (!this.mode || !OURS.test(subject) || this.#random.below(ONE_IN) > 0) return true
    this.counts[this.mode]++
    setTimeout(send, this.#random.below(LONGEST_DELAY_MS), bytes)
    return this.mode === 'duplicate'
  }
}

interface Frame {
  /** Empty unless the frame publishes. */
  subject: string
  bytes: Buffer
}

function firstFrame(bytes: Buffer): Frame | undefined {
  const lineLength = bytes.indexOf('\n') + 1
  const [, subject = '', size] = PUBLISH.exec(bytes.toString('latin1', 0, lineLength)) ?? []
  const length = lineLength + (size ? Number(size) + 2 : 0)
  return length > 0 && length <= bytes.length ? { subject, bytes: bytes.subarray(0, length) } : undefined
}
