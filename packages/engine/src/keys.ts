import type { Value } from '@cordon/inspect'
import type { Context } from './step.ts'

export type Keys = Pick<Context, 'fingerprint'>

/** What run state knows a value by. */
export function valueKey({ kind, canonical }: Pick<Value, 'kind' | 'canonical'>, keys: Keys): string {
  return keys.fingerprint(`value\n${kind}\n${canonical}`)
}

/** The same for every kind and letter case, since a tool may hand a value back as another sort of field. */
export function echoKey(canonical: string, keys: Keys): string {
  return keys.fingerprint(`echo\n${canonical.toLowerCase()}`)
}

/** Who stands behind a value: for a URL, its whole site. */
export function authorKey(value: Value, keys: Keys): string {
  return echoKey(value.kind === 'url' && value.host ? value.host.replace(/^www\./, '') : value.canonical, keys)
}

/** Letter case does not change a plain word, but it does change a code or a file name. */
export function wordKey(word: string, keys: Keys): string {
  const bare = word.replace(/^(?:@(?=\p{L})|#(?=[\p{L}\d]))/u, '').normalize('NFC')
  return keys.fingerprint(`word\n${/^[\p{L}\p{M}'’-]+$/u.test(bare) ? bare.toLowerCase() : bare}`)
}

/** Marks a word, by its key, as one that the user put where a name would stand. */
export function addresseeKey(word: string): string {
  return `@${word}`
}

export function amountKey(amount: number, keys: Keys): string {
  return valueKey({ kind: 'amount', canonical: String(amount) }, keys)
}

/** `keys` that computes each fingerprint once. */
export function memoised(keys: Keys): Keys {
  const made = new Map<string, string>()
  return { fingerprint: (text) => made.get(text) ?? (made.set(text, keys.fingerprint(text)).get(text) as string) }
}
