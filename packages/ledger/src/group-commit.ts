import { type Append, type AppendResult, appendBatch } from './append.ts'
import { isBadValue } from './connections.ts'
import type { Database } from './database.ts'

/** A commit has a high fixed cost, so another starts beside the first only for this many. */
const BATCH_WORTH_OVERLAP = 16
const MAX_COMMITS_IN_FLIGHT = 4
const MAX_BATCH = 512

interface Waiting {
  append: Append
  resolve: (result: AppendResult) => void
  reject: (error: unknown) => void
}

/** Lets appends that arrive together share a commit. A caller has at most one append of a run in flight. */
export class GroupCommit {
  readonly #db: Database
  readonly #waiting: Waiting[] = []
  #inFlight = 0
  #isScheduled = false

  constructor(db: Database) {
    this.#db = db
  }

  /** Resolves after the commit. */
  append(append: Append): Promise<AppendResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ append, resolve, reject })
      this.#schedule()
    })
  }

  #schedule(): void {
    const enough = this.#inFlight === 0 ? 1 : BATCH_WORTH_OVERLAP
    if (this.#isScheduled || this.#waiting.length < enough || this.#inFlight >= MAX_COMMITS_IN_FLIGHT) return
    this.#isScheduled = true
    // This runs once every step that is ready has been taken, and before the process turns to anything else.
    process.nextTick(async () => {
      this.#isScheduled = false
      this.#inFlight++
      await this.#commit(this.#waiting.splice(0, MAX_BATCH))
      this.#inFlight--
      this.#schedule()
    })
  }

  async #commit(batch: Waiting[]): Promise<void> {
    try {
      const results = await appendBatch(
        this.#db,
        batch.map(({ append }) => append),
      )
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as AppendResult)
    } catch (error) {
      if (batch.length > 1 && isBadValue(error)) for (const one of batch) await this.#commit([one])
      else for (const { reject } of batch) reject(error)
    }
  }
}
