import type { Aliases } from '@cordon/protocol/aliases'
import type { RunCipher } from './vault.ts'

/** The part of a memory that is kept under the key of the run that wrote it. */
export interface MemoryContent<Flow = unknown> {
  text: string
  digest: string
  flow: Flow
  user: string
}

export function encryptMemory(id: string, { text, digest, flow, user }: MemoryContent, cipher: RunCipher): string {
  return cipher.encryptJson({ text, digest, flow, user }, `memory ${id}`)
}

export function decryptMemory<Flow>(id: string, stored: string, cipher: RunCipher): MemoryContent<Flow> | undefined {
  return cipher.decryptJson(stored, `memory ${id}`)
}

/** A search term as the index holds it. It differs between users, so the index does not show what they have in common. */
export function termMark(aliases: Aliases, user: string, term: string): string {
  return aliases.mark('term', `${term} ${user}`)
}
