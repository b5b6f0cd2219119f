import { addresseeKey, amountKey, type Keys, memoised, valueKey, wordKey } from '../keys.ts'
import type { Change } from '../state/index.ts'
import type { Context } from '../step.ts'
import { addresseesIn } from './addressees.ts'
import { amountOf, amountsIn } from './amounts.ts'
import { clausesOf, mentionsIn } from './clauses.ts'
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
  const addressees = stated.flatMap((part) => addresseesIn(part, context.policy.requestPhrases))
  // A limit is the user's number however it is spelt, and even in "do not spend more than $100".
  const numbers = clauses.flatMap((clause) => clause.tokens.flatMap((token) => numberOf(token) ?? []))
  return {
    values: { source, user: [...new Set([...mentions, ...amounts])] },
    words: {
      // An empty key parts words that were not neighbours.
      said: stated.flatMap((part) => [...part.map((token) => (token.quoted ? '' : wordKey(token.text, keys))), '']),
      quoted: [
        ...quotations.map((quotation) => nameKey(quotation, keys)),
        ...new Set(addressees.map((token) => addresseeKey(wordKey(token.text, keys)))),
      ],
      user: [...quotations.flatMap(bareWords), ...owners, ...numbers].map((word) => wordKey(word, keys)),
    },
    requests: { said: requestsIn(clauses, context.policy, keys) },
  }
}

const CLAUSE_END: Token = { text: ';', word: '', quoted: false, ends: undefined }

function numberOf(token: Token): string | undefined {
  return amountOf({ ...token, text: token.text.replace(/^[#№]/, '') })?.toString()
}

function nameKey(name: string, keys: Keys): string {
  return splitWords(name)
    .map((word) => wordKey(word, keys))
    .join('')
}
