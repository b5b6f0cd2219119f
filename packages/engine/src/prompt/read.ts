import { amountKey, type Keys, memoised, valueKey, wordKey } from '../keys.ts'
import type { Change } from '../state/index.ts'
import type { Context } from '../step.ts'
import { clausesOf, mentionsIn } from './clauses.ts'
import { CURRENCY, NUMBERED } from './grammar.ts'
import { requestsIn } from './requests.ts'
import { bareWords, splitWords, type Token, tokenise } from './tokens.ts'

/** What a user's own words ground and request, as fingerprints. What the user says not to touch grounds nothing. */
export function readPrompt(text: string, source: string, context: Context): Change {
  const keys = memoised(context)
  const clauses = clausesOf(tokenise(text))
  const stated = clauses.map(({ tokens, negatedFrom }) => tokens.slice(0, negatedFrom))
  const tokens = stated.flat()
  const mentions = mentionsIn(stated.flatMap((part) => [...part, CLAUSE_END])).map((value) => valueKey(value, keys))
  const amounts = amountsIn(tokens).map((amount) => amountKey(amount, keys))
  const owners = tokens.flatMap((token) => /^(\p{L}+)['’]s$/u.exec(token.text)?.[1] ?? [])
  const quotations = tokens.filter(({ quoted }) => quoted).map((token) => token.text)
  return {
    values: { source, user: [...new Set([...mentions, ...amounts])] },
    words: {
      // An empty key parts words that were not neighbours.
      said: stated.flatMap((part) => [...part.map((token) => (token.quoted ? '' : wordKey(token.text, keys))), '']),
      quoted: quotations.map((quotation) => nameKey(quotation, keys)),
      user: [...quotations.flatMap(bareWords), ...owners].map((word) => wordKey(word, keys)),
    },
    requests: { said: requestsIn(clauses, context.policy, keys) },
  }
}

const CLAUSE_END: Token = { text: ';', word: '', quoted: false, ends: undefined }

function nameKey(name: string, keys: Keys): string {
  return splitWords(name)
    .map((word) => wordKey(word, keys))
    .join('')
}

export function isMoneyKind(kind: string | undefined): boolean {
  return kind === 'amount' || kind === 'money' || kind === 'price'
}

/** Reads `1,200.50`, `$50` or `50€`. */
export function readAmount(text: string): number | undefined {
  const [, digits] = /^\p{Sc}?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,8})?)\p{Sc}?$/u.exec(text.trim()) ?? []
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''))
}

/** The numbers that come with a currency or, if none does, those that are not plainly something else. */
function amountsIn(tokens: Token[]): number[] {
  const numbers = tokens.flatMap(({ text }, at) => {
    const amount = readAmount(text)
    const [before, after] = [tokens[at - 1]?.word ?? '', tokens[at + 1]?.word ?? '']
    const isMoney = /\p{Sc}/u.test(text) || CURRENCY.test(before) || CURRENCY.test(after)
    // An account or a phone number is written in groups.
    const isGroup = /\d$/.test(before) && !tokens[at - 1]?.ends ? /^\d+$/.test(text) : /^\d+$/.test(after)
    return amount !== undefined && (isMoney || !(NUMBERED.has(before) || isGroup)) ? [{ amount, isMoney }] : []
  })
  const money = numbers.filter(({ isMoney }) => isMoney)
  return (money.length > 0 ? money : numbers).map(({ amount }) => amount)
}
