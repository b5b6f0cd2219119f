import { lazy } from '@cordon/inspect'

/** An amount as a person wrote it. */
export interface Money {
  /** Each number that it may mean, the likeliest first. `1.200` has two. */
  amounts: number[]
  /** An ISO 4217 code. */
  currency: string | undefined
}

const LOCALES = [
  'en',
  'en-IN',
  'de',
  'fr',
  'es',
  'pt',
  'it',
  'nl',
  'pl',
  'uk',
  'ru',
  'ar',
  'hi',
  'ja',
  'zh',
  'zh-TW',
  'ko',
]
const NUMBER = /\d(?:[\d.,]|[ \u00a0\u202f'’](?=\d{3}(?!\d)))*(?<=\d)/
const HAN_DIGITS = '〇一二三四五六七八九'
const HAN_UNITS: Record<string, number> = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 億: 1e8, 亿: 1e8 }
const HAN_NUMBER = /[\d〇一二三四五六七八九.十百千万萬億亿]*[十百千万萬億亿][\d〇一二三四五六七八九十百千万萬]*/

/** The words and letters that multiply a number, such as `k`, `mil`, `тис` and `万`, from the locale data. */
const multipliers = lazy(() => {
  const found = new Map(Object.entries({ grand: [1e3], lakh: [1e5], crore: [1e7] }))
  for (const locale of LOCALES)
    for (const compactDisplay of ['short', 'long'] as const) {
      const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay, numberingSystem: 'latn' })
      for (const number of [1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((power) => [power, 2 * power, 5 * power])) {
        const parts = format.formatToParts(number)
        const [word, shown] = ['compact', 'integer'].map((wanted) => parts.find(({ type }) => type === wanted)?.value)
        const key = word?.toLowerCase().replace('.', '')
        if (key && shown) found.set(key, [...new Set([...(found.get(key) ?? []), number / Number(shown)])])
      }
    }
  return found
})

const CURRENCY_WORDS = {
  USD: '$ us$ dollar dollars dólares долар доларів долларов',
  EUR: '€ euro euros євро евро',
  GBP: '£ pound pounds quid',
  JPY: '¥ yen 円',
  CNY: '元 yuan',
  INR: '₹ rupees',
  BRL: 'r$ reais',
  UAH: '₴ грн гривень',
  RUB: '₽ руб рублей',
}

const currencies = lazy(
  () =>
    new Map([
      ...Intl.supportedValuesOf('currency').map((code) => [code, code] as const),
      ...Object.entries(CURRENCY_WORDS).flatMap(([code, words]) =>
        [code.toLowerCase(), ...words.split(' ')].map((word) => [word, code] as const),
      ),
    ]),
)

/** The ISO 4217 code for a code, a symbol or a name. Most codes need capitals, since `all` and `try` are words. */
export function currencyOf(text: string): string | undefined {
  return currencies().get(text) ?? currencies().get(text.toLowerCase())
}

export function isMoneyKind(kind: string | undefined): boolean {
  return kind === 'amount' || kind === 'money' || kind === 'price'
}

/** Reads an amount in a tool's argument or result: `1,200.50`, `$50` or `50€`. */
export function readAmount(text: string): number | undefined {
  const [, digits] = /^\p{Sc}?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,8})?)\p{Sc}?$/u.exec(text.trim()) ?? []
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''))
}

/** Reads text that is an amount and nothing else, such as `$1.2k`, `1.250,00 EUR` or `5万円`. */
export function readMoney(written: string): Money | undefined {
  const { before, numbers, after } = partsOf(written)
  if (numbers.length === 0) return undefined
  const leading = before === '' ? undefined : currencyOf(before)
  if (before !== '' && !leading) return undefined
  if (after === '') return { amounts: numbers, currency: leading }
  if (!leading && currencyOf(after)) return { amounts: numbers, currency: currencyOf(after) }
  const [word = '', rest, ...more] = after.split(/\s+|(?=\p{Sc})/u)
  const currency = rest === undefined ? leading : currencyOf(rest)
  const amounts = more.length === 0 && (rest === undefined || currency) ? multiplied(numbers, word) : []
  return amounts.length > 0 ? { amounts, currency } : undefined
}

/** Every number that these words could mean, whatever else stands around it. */
export function amountsIn(written: string): number[] {
  const { numbers, after } = partsOf(written)
  return [...multiplied(numbers, /^[\p{L}\p{M}]*/u.exec(after)?.[0] ?? ''), ...numbers]
}

function partsOf(written: string): { before: string; numbers: number[]; after: string } {
  const text = written
    .normalize('NFKC')
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u0966-\u096f]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .replace(/\s(?=\p{Script=Han})|(?<=\p{Script=Han})\s/gu, '')
  const han = HAN_NUMBER.exec(text)
  const found = han ?? NUMBER.exec(text)
  if (!found) return { before: text, numbers: [], after: '' }
  return {
    before: text.slice(0, found.index).trim(),
    numbers: han ? [hanNumber(han[0])].filter(Number.isFinite) : numbersOf(found[0]),
    after: text.slice(found.index + found[0].length).trim(),
  }
}

function numbersOf(digits: string): number[] {
  const plain = digits.replace(/[^\d.,]/g, '')
  const withPoint = /^(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d{1,15})(?:\.\d{1,8})?$/.test(plain)
  const withComma = /^(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d\d?)?|\d{1,15},\d\d?)$/.test(plain)
  return [
    ...(withComma ? [Number(plain.replaceAll('.', '').replace(',', '.'))] : []),
    ...(withPoint ? [Number(plain.replaceAll(',', ''))] : []),
  ]
}

function hanNumber(text: string): number {
  let [total, section, digits] = [0, 0, '']
  for (const char of text) {
    const unit = HAN_UNITS[char]
    if (unit === undefined) digits += HAN_DIGITS.includes(char) ? HAN_DIGITS.indexOf(char) : char
    else if (unit < 1e4) [section, digits] = [section + Number(digits || 1) * unit, '']
    else [total, section, digits] = [total + (section + Number(digits) || 1) * unit, 0, '']
  }
  return rounded(total + section + Number(digits))
}

function multiplied(numbers: number[], word: string): number[] {
  const factors = word === '' ? [] : (multipliers().get(word.toLowerCase().replace(/\.$/, '')) ?? [])
  return factors.flatMap((factor) => numbers.map((number) => rounded(number * factor)))
}

/** Without the dust that sums and products of binary fractions leave. */
export function rounded(amount: number): number {
  return Number(amount.toPrecision(15))
}
