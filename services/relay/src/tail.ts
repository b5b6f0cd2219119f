import { forgetRounds, type Receipt, readLastRound, readRound, readRounds, renewRound } from '@cordon/ledger'
import { EVENT_STREAM } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import type { JetStreamManager } from '@nats-io/jetstream'
import { publishInOrder } from './publish.ts'

/** By default NATS syncs its files every two minutes. */
const SYNCED_AFTER_SECONDS = 600
const LOOK_EVERY_MS = 1000
const FORGET_EVERY_MS = 10_000

/** The stream acknowledges an event before that is on disk. This notices when it has lost some, and publishes them again. */
export class TailGuard {
  readonly #fabric: Pick<Fabric, 'db' | 'nats' | 'log'>
  readonly #manager: JetStreamManager
  #forgetAt = 0
  #lookAt = 0

  constructor(fabric: Pick<Fabric, 'db' | 'nats' | 'log'>, manager: JetStreamManager) {
    this.#fabric = fabric
    this.#manager = manager
  }

  /** Whether it is time to look, even with nothing to publish. */
  get isDue(): boolean {
    return Date.now() > this.#lookAt
  }

  async isWhole(): Promise<boolean> {
    const last = await readLastRound(this.#fabric.db)
    return !last || this.#holds(last)
  }

  async mend(): Promise<void> {
    const { db, nats, log } = this.#fabric
    this.#lookAt = Date.now() + LOOK_EVERY_MS
    if (!(await this.isWhole())) {
      log.warn('the event stream has lost its last events, which are being published again')
      for (const round of await readRounds(db))
        if (!(await this.#holds(round)))
          await renewRound(db, round, await publishInOrder(nats, await readRound(db, round)))
    } else if (Date.now() > this.#forgetAt) {
      await forgetRounds(db, SYNCED_AFTER_SECONDS)
      this.#forgetAt = Date.now() + FORGET_EVERY_MS
    }
  }

  async #holds({ position, event }: Receipt): Promise<boolean> {
    const { streams } = this.#manager
    const message = await streams.getMessage(EVENT_STREAM, { seq: position })
    if (message) return message.header.get('Nats-Msg-Id') === event
    // The operator's limits may have removed it.
    return position < (await streams.info(EVENT_STREAM)).state.first_seq
  }
}
