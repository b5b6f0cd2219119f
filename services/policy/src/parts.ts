import { findMentions } from '@cordon/inspect'
import type { Database } from '@cordon/ledger'
import type { Entry, Json, ValueOrigin } from '@cordon/protocol'
import { findPassages, type Search } from './passages.ts'

interface Traced {
  value: Json
  origins: ValueOrigin[]
}

/**
 * A decision traces only what a contract describes. For the rest, this looks for each address and each text inside an
 * argument, at any depth, and adds those that untrusted content holds and the user did not write to its origins.
 */
export async function traceParts(db: Database, entry: Entry, traced: Traced[]): Promise<void> {
  const known = new Set(traced.flatMap(({ origins }) => origins.map(({ value }) => value)))
  const partsBy = (split: (argument: Traced) => string[]): (Search & { argument: Traced })[] =>
    traced
      .filter(({ origins }) => origins.some(({ kind, value }) => kind === 'model' && value === undefined))
      .flatMap((argument) => Array.from(new Set(split(argument)), (text) => ({ argument, text })))
      .filter(({ text }) => !known.has(text))
      .map((part) => ({ ...part, origin: { kind: 'model', value: part.text } }))
  // Addresses come first, so that padding a list with other texts cannot push one past the limit of the search.
  const addresses = partsBy(({ value }) => findMentions(textsOf(value).join('\n')).map(({ canonical }) => canonical))
  for (const { text } of addresses) known.add(text)
  const parts = [...addresses, ...partsBy(({ value }) => (typeof value === 'string' ? [] : textsOf(value)))]
  await findPassages(db, entry, parts)

  const copied = parts.filter(({ origin }) => origin.kind === 'untrusted')
  const typed = copied.map(({ text }): Search => ({ text, origin: { kind: 'user' } }))
  await findPassages(db, entry, typed)
  for (const [index, { argument, origin }] of copied.entries())
    if (!isWholeIn(typed[index] as Search)) argument.origins = [...argument.origins, origin]
}

function textsOf(value: Json): string[] {
  if (typeof value !== 'object' || value === null) return [String(value ?? '')]
  const keys = Array.isArray(value) ? [] : Object.keys(value).filter((key) => !/^\w+$/.test(key))
  return [...keys, ...Object.values(value).flatMap(textsOf)]
}

/** The end of an address that the user wrote, such as `lee@x.example` in `ashlee@x.example`, is not theirs. */
function isWholeIn({ text, origin: { passage } }: Search): boolean {
  if (passage === undefined) return false
  return findMentions(text).every(({ canonical }) => findMentions(passage).some((own) => own.canonical === canonical))
}
