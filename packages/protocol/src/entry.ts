import type { RunKey } from './ids.ts'
import type { Note } from './notes/index.ts'

/** One link of a run's chain. Content is never in here: it is evidence, and is stored apart. */
export interface Entry<Change = unknown> extends RunKey {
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
  /** What the run's state is a fold over. */
  changes: Change[]
  notes: Note[]
}
