import { deserialize, serialize } from 'node:v8'
import {
  applyChange,
  type Change,
  flowOf,
  initialState,
  joinRun,
  type PackedMap,
  packedMap,
  type RunState,
  store,
} from '@cordon/engine'
import { type Head, hashOf, type Link, type LoadedRun, type Snapshot, START } from '@cordon/ledger'
import manifest from '../../../package.json' with { type: 'json' }

/** A snapshot is reused only by the release that made it, with the same shape of state and V8 serialisation format. */
export const SNAPSHOT_FORMAT = hashOf(`${manifest.version}${serialize(initialState()).toString('base64')}`).slice(0, 16)

const MIN_ENTRIES_BETWEEN_SNAPSHOTS = 256
/** Snapshots grow further apart as they grow larger, so that their cost for each entry stays under this. */
const SNAPSHOT_BYTES_PER_ENTRY = 4096
/** Mostly the empty maps and sets of a new state. */
const EMPTY_WEIGHT = 8192
/** A guess at the heap that a byte of serialised state takes. */
const HEAP_PER_BYTE = 3

interface Folded {
  state: RunState
  keyVersion: number | undefined
  /** The place of each entry that a retry may ask for, by the fingerprint of its event id. */
  retries: PackedMap<number>
}

/** A run's log, folded up to `head`. */
export class FoldedRun {
  head: Head = START
  folded: Folded = { state: initialState(), keyVersion: undefined, retries: packedMap() }
  /** Roughly the bytes of heap that it takes. */
  weight = EMPTY_WEIGHT
  #nextSnapshot = MIN_ENTRIES_BETWEEN_SNAPSHOTS

  /** Folds the link in if it is the very next one. */
  advance(link: Link<Change>): boolean {
    const isNext = link.entry.prev === this.head.hash && link.entry.seq === this.head.seq + 1
    if (isNext) this.#fold(link)
    return isNext
  }

  /** Folds up to the stored head. Whatever is missing or altered on the way leaves the run tainted. */
  catchUp({ head, snapshot, entries }: LoadedRun): void {
    // This fold may have moved on while the database was being read.
    if (!head || head.seq < this.head.seq) return
    if (snapshot && snapshot.seq > this.head.seq) this.#restore(snapshot)
    for (const { seq, body, hash } of entries) {
      if (seq <= this.head.seq || hashOf(body) !== hash) continue
      const link = { entry: JSON.parse(body), body, hash }
      if (this.advance(link)) continue
      this.#lose(head.agent)
      this.#fold(link)
    }
    if (this.head.hash !== head.hash) this.#lose(head.agent)
    this.head = { seq: head.seq, hash: head.hash }
  }

  snapshotIfDue(): Snapshot | undefined {
    if (this.head.seq < this.#nextSnapshot) return undefined
    const state = serialize(this.folded)
    this.#measured(state)
    return { ...this.head, format: SNAPSHOT_FORMAT, state }
  }

  #fold({ entry, body, hash }: Link<Change>): void {
    for (const change of entry.changes) applyChange(this.folded.state, change)
    if (entry.retry) store(this.folded.retries, entry.retry.event, entry.seq)
    this.folded.keyVersion ??= entry.keyVersion
    this.head = { seq: entry.seq, hash }
    this.weight += body.length * (body.length > EMPTY_WEIGHT ? HEAP_PER_BYTE : 1)
  }

  /** Nobody can say what the lost entries had read, so the worst is assumed. */
  #lose(owner: string): void {
    applyChange(this.folded.state, { run: { owner }, ...joinRun(flowOf('log:lost', { data: 'RESTRICTED' })) })
  }

  #restore({ seq, hash, state }: Omit<Snapshot, 'format'>): void {
    this.folded = deserialize(state)
    this.head = { seq, hash }
    this.#measured(state)
  }

  #measured({ length }: Uint8Array): void {
    this.weight = EMPTY_WEIGHT + length * HEAP_PER_BYTE
    this.#nextSnapshot = this.head.seq + Math.max(MIN_ENTRIES_BETWEEN_SNAPSHOTS, length / SNAPSHOT_BYTES_PER_ENTRY)
  }
}
