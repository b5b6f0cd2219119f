import type { Change } from '@cordon/engine'
import { type Database, type Link, loadRun, parseLink, type Snapshot, saveSnapshot } from '@cordon/ledger'
import type { RunKey } from '@cordon/protocol'
import { LRUCache } from 'lru-cache'
import { Announcements } from './announcements.ts'
import type { Fabric } from './fabric.ts'
import { FoldedRun, SNAPSHOT_FORMAT } from './folded-run.ts'

const MAX_CACHE_BYTES = 32 * 1024 * 1024

export function runId({ tenant, run }: RunKey): string {
  return `${tenant}.${run}`
}

/** Keeps the folds of recent runs. Its caller works on one run at a time. */
export class RunCache {
  readonly #db: Database
  readonly #log: Fabric['log']
  readonly #announcements: Announcements
  readonly #runs = new LRUCache<string, { run: FoldedRun }>({
    maxSize: MAX_CACHE_BYTES,
    sizeCalculation: ({ run }) => Math.min(run.weight, MAX_CACHE_BYTES / 2),
  })
  #isSaving = false

  constructor({ db, nats, log }: Pick<Fabric, 'db' | 'nats' | 'log'>) {
    this.#db = db
    this.#log = log
    this.#announcements = new Announcements(nats)
  }

  /** The fold as far as this replica has heard. It may be behind, which the next append would show. */
  likely(key: RunKey): FoldedRun {
    const id = runId(key)
    const run = this.#runs.get(id)?.run ?? new FoldedRun()
    for (const body of this.#announcements.take(id)) run.advance(parseLink(body))
    return run
  }

  /** The fold up to the head that the database has now. */
  async fresh(key: RunKey, run = this.#runs.get(runId(key))?.run ?? new FoldedRun()): Promise<FoldedRun> {
    const { seq } = run.head
    const loaded = await loadRun(this.#db, key, seq, SNAPSHOT_FORMAT)
    // After a restore from backup the database is behind this fold, and the database is the record.
    if ((loaded.head?.seq ?? 0) < seq) return this.fresh(key, new FoldedRun())
    run.catchUp(loaded)
    this.#keep(runId(key), run)
    return run
  }

  committed(run: FoldedRun, link: Link<Change>): void {
    const id = runId(link.entry)
    run.advance(link)
    this.#announcements.announce(id, link)
    const snapshot = this.#isSaving ? undefined : run.snapshotIfDue()
    if (snapshot) void this.#save(link.entry, snapshot)
    this.#keep(id, run)
  }

  /** One at a time, so that commits never wait behind them for a connection. A run that is passed over stays due. */
  async #save(key: RunKey, snapshot: Snapshot): Promise<void> {
    this.#isSaving = true
    await saveSnapshot(this.#db, key, snapshot).catch((err: unknown) => this.#log.warn({ err }, 'snapshot not saved'))
    this.#isSaving = false
  }

  #keep(id: string, run: FoldedRun): void {
    // The cache weighs a value again only if it is a new object.
    if (run.head.seq > 0) this.#runs.set(id, { run })
    else this.#runs.delete(id)
  }
}
