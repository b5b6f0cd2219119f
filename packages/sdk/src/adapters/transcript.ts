import { hash } from 'node:crypto'
import { canonicalJson, stringifyJson } from '@cordon/protocol/json'
import { LIMITS } from '@cordon/protocol/limits'
import type { Run } from '../run.ts'

/** One thing in a conversation, in a form that outlasts a framework's ways of storing it. */
export type Item =
  | [kind: 'user' | 'text' | 'reasoning' | 'response', text: string]
  | [kind: 'result', value: unknown]
  | [kind: 'call', tool: string, args: unknown]

/** Stands for what no hook can have seen, such as a file or a conversation that the provider keeps. */
export const UNSEEN: Item = ['response', 'unseen']

/** Runs that have no use for further items. To mistake one for another can only taint it. */
const tainted = new Set<string>()
const TAINTED_KEPT = 10_000

/** Tells the fabric of items that have passed the run's hooks. If that fails, they taint the run when they come back. */
export async function addItems(run: Run, items: Item[]): Promise<void> {
  const add = tainted.has(run.id) ? [] : digestsOf(items)
  if (add.length > 0) note(run, (await run.hook('TRANSCRIPT', { add })).tainted)
}

/** Taints the run unless it has seen all of `history`. */
export async function checkHistory(run: Run, history: Item[], latest: Item[]): Promise<void> {
  const digests = digestsOf(history)
  const check = digests.length > LIMITS.contextParts ? digestsOf([UNSEEN]) : digests
  if (check.length === 0) return addItems(run, latest)
  note(run, (await run.require('TRANSCRIPT', { check, add: digestsOf(latest) })).tainted)
}

export function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 22)
}

function digestsOf(items: Item[]): string[] {
  const texts = items.map(([kind, value, args]) => {
    if (kind === 'call') return canonicalJson([kind, value, args ?? {}])
    const text = typeof value === 'string' ? value : stringifyJson(value ?? null)
    return text && JSON.stringify([kind, text])
  })
  return [...new Set(texts.filter(Boolean).map(digest))]
}

function note({ id }: Run, isTainted: boolean | undefined): void {
  if (tainted.size >= TAINTED_KEPT) tainted.clear()
  if (isTainted) tainted.add(id)
  else tainted.delete(id)
}
