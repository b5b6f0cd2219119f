import type { RunKey } from './ids.ts'
import type { Note } from './notes/index.ts'

/**
 * One link of a run's chain, as far as it can be read without a key. Content is never in here: it is evidence, and is
 * stored apart. Names and digests in its notes are aliases.
 */
export interface Entry extends RunKey {
  /** The format. An entry of format 1 was written in clear, and is now kept whole inside `encrypted`. */
  v: 1 | 2
  seq: number
  /** The hash of the entry before. Empty in the first. */
  prev: string
  /** Milliseconds since the epoch. */
  at: number
  /** The agent, person or service that acted. */
  actor: string
  /** The version of the fingerprint key. A run keeps the one that it began with. */
  keyVersion?: number
  /** Fingerprints of a hook's `eventId` and body, by which a retry is known, and of the containments then in force. */
  retry?: { event: string; body: string; contained?: string }
  /** The hash of its evidence, by which an audit finds an edit to that too. */
  evidence?: string
  /** The run that this one derives from as of this entry. */
  parent?: string
  notes: Note[]
  /** In format 1, the hash of the text that was first written, which the chain and the seals name. */
  hash?: string
  /** The changes that the run's state is a fold over, under the run's key. It authenticates the other fields too. */
  encrypted?: string
}

/** An entry as it was decided: with its changes, and with names in its notes. Once its run is erased, it has neither. */
export type OpenEntry = Entry & { changes: unknown[] }
