import { type Append, type AppendResult, appendBatch } from './append.ts'
import type { Database } from './database.ts'

/** One batch can be decided and sent while another waits for the disk. More would only make batches smaller. */
const MAX_COMMITS_IN_FLIGHT = 2
const MAX_BATCH = 512
/** An entry this large commits alone, so that it holds up no other run. */
const LARGE_BYTES = 128 * 1024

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
      const size = append.body.length + (append.evidence?.length ?? 0) + (append.answer?.length ?? 0)
      if (size > LARGE_BYTES) void this.#commit([{ append, resolve, reject }])
      else {
        this.#waiting.push({ append, resolve, reject })
        this.#schedule()
      }
    })
  }

  #schedule(): void {
    if (this.#isScheduled || this.#waiting.length === 0 || this.#inFlight >= MAX_COMMITS_IN_FLIGHT) return
    this.#isScheduled = true
    setImmediate(async () => {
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
      for (const { reject } of batch) reject(error)
    }
  }
}
