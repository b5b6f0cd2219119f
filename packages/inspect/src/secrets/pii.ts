import { mergeRanges, type Span } from '../span.ts'
import { findAddresses } from '../text/addresses.ts'
import { findAccounts, findNumbers, hasIbanChecksum } from '../text/numbers.ts'

const SSN = /^(?!000|666|9)\d{3}([- ])(?!00)\d\d\1(?!0000)\d{4}$/
const CARD = /^(?:[2-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}|3\d{3}([ -])\d{6}\2\d{4,5}|[2-6]\d{14,18}|4\d{12}|3\d{13})(?!\d)/
const PHONE =
  /^(?:\(?\+[1-9](?:[ .()-]{0,2}\d){7,14}|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}|0[1-9]\d{1,3} \d{3,4} ?\d{3,4})$/

/** Finds mail addresses, phone numbers, payment cards, IBANs and US social security numbers. */
export function findPii(text: string): Span[] {
  const found = findAccounts(text).filter(({ start, end }) => hasIbanChecksum(text.slice(start, end)))
  for (const { type, start, end, text: written } of text.includes('@') ? findAddresses(text, /@/g) : []) {
    if (type === 'email' && /\p{L}$/u.test(written)) found.push({ type, start, end })
  }
  for (const { start, end } of findNumbers(text)) {
    const written = text.slice(start, end)
    // An expiry date or security code often follows a card number directly.
    const card = CARD.exec(written)?.[0]
    if (card && passesLuhn(card)) found.push({ type: 'card', start, end: start + card.length })
    else if (SSN.test(written)) found.push({ type: 'ssn', start, end })
    else if (PHONE.test(written)) found.push({ type: 'phone', start, end })
  }
  return mergeRanges(found)
}

function passesLuhn(written: string): boolean {
  const digits = Array.from(written.replace(/\D/g, ''), Number).reverse()
  const sum = digits.reduce((total, digit, place) => total + (place % 2 ? (digit * 2) % 9 || digit : digit), 0)
  return sum % 10 === 0
}
