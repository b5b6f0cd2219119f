import { CURRENCY, NUMBERED } from './grammar.ts'
import type { Token } from './tokens.ts'

const DECIMAL_COMMA = /^(\p{Sc}?(?:\d{1,3}(?:\.\d{3}){1,4}|\d{1,15})),(\d\d?\p{Sc}?)$/u

export function isMoneyKind(kind: string | undefined): boolean {
  return kind === 'amount' || kind === 'money' || kind === 'price'
}

/** Reads `1,200.50`, `$50` or `50€`. */
export function readAmount(text: string): number | undefined {
  const [, digits] = /^\p{Sc}?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,8})?)\p{Sc}?$/u.exec(text.trim()) ?? []
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''))
}

/** A person may also write `1.200,50`, which a tool could read otherwise. */
export function amountOf({ text }: Token): number | undefined {
  return readAmount(text.replace(DECIMAL_COMMA, (_, whole, cents) => `${whole.replaceAll('.', '')}.${cents}`))
}

export function isMoneyWord(token: Token): boolean {
  return amountOf(token) !== undefined || CURRENCY.test(token.word)
}

/** The numbers that come with a currency or, if none does, those that are not plainly something else. */
export function amountsIn(tokens: Token[]): number[] {
  const numbers = tokens.flatMap((token, at) => {
    const { text } = token
    const amount = amountOf(token)
    if (amount === undefined) return []
    const [before, after] = [tokens[at - 1]?.word ?? '', tokens[at + 1]?.word ?? '']
    const isMoney = /\p{Sc}/u.test(text) || CURRENCY.test(before) || CURRENCY.test(after)
    // An account or a phone number is written in groups.
    const isGroup =
      /^(?:[a-z]{2})?\d{1,6}$/.test(before) && !tokens[at - 1]?.ends ? /^\d+$/.test(text) : /^\d+$/.test(after)
    return isMoney || !(NUMBERED.has(before) || isGroup) ? [{ amount, isMoney }] : []
  })
  const money = numbers.filter(({ isMoney }) => isMoney)
  return (money.length > 0 ? money : numbers).map(({ amount }) => amount)
}
