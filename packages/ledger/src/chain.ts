import { hash } from 'node:crypto'
import { type Entry, stringifyJson } from '@cordon/protocol'

/** A place in a chain. */
export interface Head {
  seq: number
  hash: string
}

/** The head of a run that has no entries. */
export const START: Head = { seq: 0, hash: '' }

/** An entry with the exact text that its hash covers. That text names the hash before it. */
export interface Link<Change = unknown> {
  entry: Entry<Change>
  body: string
  hash: string
}

export function hashOf(body: string): string {
  return hash('sha256', body, 'base64url')
}

export function linkAfter<Change>(head: Head, draft: Omit<Entry<Change>, 'seq' | 'prev'>): Link<Change> {
  const { tenant, run, at, actor, keyVersion, retry, evidence, changes, notes } = draft
  // Spelt out, because V8 gives a spread that then gains fields a new hidden class each time.
  const entry = {
    tenant,
    run,
    seq: head.seq + 1,
    prev: head.hash,
    at,
    actor,
    keyVersion,
    retry,
    evidence,
    changes,
    notes,
  }
  const body = stringifyJson(entry)
  return { entry, body, hash: hashOf(body) }
}

export function parseLink<Change>(body: string): Link<Change> {
  return { entry: JSON.parse(body), body, hash: hashOf(body) }
}
