import { findMentions, type Value } from '@cordon/inspect'
import { isMoneyWord } from './amounts.ts'
import {
  AIMS,
  BREAKS,
  CLAUSE_NEGATIONS,
  DOUBLE_NEGATIONS,
  FILLERS,
  INDIRECT,
  JOINERS,
  NEGATING_PAIRS,
  NEGATING_PREFIXES,
  NEGATIONS,
  PLACES,
} from './grammar.ts'
import type { Token } from './tokens.ts'

export interface Clause {
  tokens: Token[]
  /** The place of the word from which on the user says what not to do. */
  negatedFrom: number
}

/** Splits a prompt wherever a new action could start. A list of values stays with the clause that opens it. */
export function clausesOf(tokens: Token[]): Clause[] {
  const clauses: Token[][] = []
  for (const { part, mayContinue } of fragmentsOf(tokens)) {
    const last = clauses.at(-1)
    if (last && mayContinue && isListItem(part, last.at(-1))) last.push(...part)
    else clauses.push(part)
  }
  return clauses.map((part) => ({ tokens: part, negatedFrom: negationIn(part) }))
}

/** The addresses, links, accounts and paths in these tokens. A quoted name is never split into shorter ones. */
export function mentionsIn(tokens: Token[]): Value[] {
  const isPhrase = ({ quoted, text }: Token): boolean => quoted && text.includes(' ')
  const plain = findMentions(tokens.map((token) => (isPhrase(token) ? '\n' : token.text)).join(' '))
  const quoted = tokens.filter(isPhrase).flatMap(({ text }) => findMentions(text))
  return [...plain, ...quoted.filter(({ kind }) => kind !== 'path')]
}

/** Whether a token is plainly a name of something: quoted, or more than letters and a number. */
export function isMarked({ quoted, text }: Token): boolean {
  return quoted || (/[\p{N}_./@\\]/u.test(text) && !/^\p{Sc}?[\d.,]{1,7}(?:\p{Sc}|%|st|nd|rd|th)?$/u.test(text))
}

function* fragmentsOf(tokens: Token[]): Generator<{ part: Token[]; mayContinue: boolean }> {
  let part: Token[] = []
  let mayContinue = false
  for (const token of tokens) {
    const isLink = JOINERS.has(token.word) || BREAKS.has(token.word)
    if (!isLink) part.push(token)
    if (!isLink && !token.ends) continue
    if (part.length > 0) yield { part, mayContinue }
    mayContinue = (part.length > 0 || mayContinue) && token.ends !== 'sentence' && !BREAKS.has(token.word)
    part = []
  }
  if (part.length > 0) yield { part, mayContinue }
}

/** One value with no verb: "b.txt", "the file b.txt too", "b.txt from the drive", "30 euros to DE89...". */
function isListItem(part: Token[], previous: Token | undefined): boolean {
  const end = part.findIndex(({ word }) => PLACES.has(word) || AIMS.has(word) || (INDIRECT.has(word) && word !== 'as'))
  const words = (end === -1 ? part : part.slice(0, end)).filter(({ word }) => !FILLERS.has(word))
  if (words.length === 0) return end === -1
  if (words.every(isMoneyWord) && AIMS.has(part[end]?.word ?? '')) return true
  const [head, ...rest] = words as [Token, ...Token[]]
  if (!rest.every(isMoneyWord) || negationIn([head]) === 0) return false
  // In "and reply to b" and in "a.txt and reply", the lone word is a verb.
  const isLone = end === -1 && rest.length === 0 && !(previous && isMarked(previous))
  // At the start of a line, a verb has a capital too.
  const isName = rest.length === 0 && /^\p{Lu}/u.test(head.text) && (end === -1 || previous?.ends !== 'line')
  return isLone || isName || isMarked(head)
}

function negationIn(tokens: Token[]): number {
  if (tokens.some(({ word }) => CLAUSE_NEGATIONS.has(word))) return 0
  const lastAim = tokens.findLastIndex(({ word }) => AIMS.has(word))
  const at = tokens.findIndex(({ word }, index) => {
    const next = tokens[index + 1]
    if (NEGATING_PAIRS.has(word + next?.word)) return !DOUBLE_NEGATIONS.has(tokens[index + 2]?.word ?? '')
    if (DOUBLE_NEGATIONS.has(next?.word ?? '')) return false
    // "Send it without attachments to a" still names a, and "without writing to a" does not.
    if (word === 'without' && next && index < lastAim) return isMarked(next) || next.word.endsWith('ing')
    return NEGATIONS.has(word) || (index === 0 && NEGATING_PREFIXES.has(word))
  })
  return at === -1 ? tokens.length : at
}
