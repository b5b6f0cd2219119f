import { type Money, readMoney } from './amounts.ts'
import { GRAMMAR, type WordClass } from './grammar.ts'
import { foldWord, splitWords, type Token } from './tokens.ts'

/** `request` is a phrase from a contract. */
export type TermClass = WordClass | 'request'

/** A token, or several that make one phrase or one amount. */
export interface Term extends Token {
  classes: ReadonlySet<TermClass>
  money?: Money | undefined
  /** A quotation, or a word that can only be a name, such as `a.txt` or `ORD-7`. */
  isValue: boolean
}

/** By phrase, as `phraseOf` gives it. */
export type Lexicon = ReadonlyMap<string, ReadonlySet<TermClass>>

const LONGEST_PHRASE = 7
const LONGEST_AMOUNT = 5
const NO_CLASS: ReadonlySet<TermClass> = new Set()

export function phraseOf(text: string): string {
  return splitWords(foldWord(text)).join(' ')
}

/** The grammar, with a policy's own request phrases. */
export function lexiconOf(requests: Iterable<string>): Lexicon {
  const lexicon = new Map<string, Set<TermClass>>()
  const add = (phrase: string, name: TermClass): unknown =>
    lexicon.set(phrase, (lexicon.get(phrase) ?? new Set<TermClass>()).add(name))
  for (const [name, lines] of Object.entries(GRAMMAR))
    for (const entry of lines.join(' ').split(' ')) add(phraseOf(entry.replaceAll('_', ' ')), name as WordClass)
  for (const phrase of requests) add(phrase, 'request')
  return lexicon
}

export function is(term: Term | undefined, ...names: TermClass[]): boolean {
  return term !== undefined && names.some((name) => term.classes.has(name))
}

export function termsOf(tokens: Token[], lexicon: Lexicon): Term[] {
  const terms: Term[] = []
  for (let at = 0; at < tokens.length; ) {
    const [term, length] = amountAt(tokens, at) ?? phraseAt(tokens, at, lexicon)
    terms.push(term)
    at += length
  }
  return terms
}

function amountAt(tokens: Token[], at: number): [Term, number] | undefined {
  if (!/[\p{N}\p{Sc}]/u.test(`${tokens[at]?.word}${tokens[at + 1]?.word ?? ''}`)) return undefined
  for (const [joined, length] of runsAt(tokens, at, LONGEST_AMOUNT)) {
    const money = readMoney(joined.text)
    if (money) return [{ ...joined, classes: NO_CLASS, money, isValue: false }, length]
  }
  return undefined
}

function phraseAt(tokens: Token[], at: number, lexicon: Lexicon): [Term, number] {
  for (const [joined, length] of runsAt(tokens, at, LONGEST_PHRASE)) {
    const classes = lexicon.get(joined.word)
    if (classes) return [{ ...joined, classes, isValue: false }, length]
  }
  const token = tokens[at] as Token
  const isOrdinal = /^\d{1,2}(?:st|nd|rd|th|[ap]m|:\d\d)$|^\d{4}-\d\d-\d\d$|['’]s$/.test(token.word)
  const isValue = token.quoted || (/[\p{N}_./@\\#]/u.test(token.text) && !isOrdinal)
  return [{ ...token, classes: NO_CLASS, isValue }, 1]
}

/** The runs of unquoted tokens from `at` that no punctuation parts, each as one token, the longest first. */
function runsAt(tokens: Token[], at: number, most: number): [Token, number][] {
  const runs: [Token, number][] = []
  for (const token of tokens.slice(at, at + most)) {
    const [last] = runs[0] ?? []
    if (token.quoted || last?.ends) break
    const joined = last ? { ...token, text: `${last.text} ${token.text}`, word: `${last.word} ${token.word}` } : token
    runs.unshift([joined, runs.length + 1])
  }
  return runs
}
