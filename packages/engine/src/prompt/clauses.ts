import { findMentions, type Value } from '@cordon/inspect'
import { AIMS, BREAKS, DOUBLE_NEGATIONS, FILLERS, JOINERS, NEGATIONS, PLACES } from './grammar.ts'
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

/** One value with no verb: "b.txt", "the file b.txt too", "b.txt from the drive". */
function isListItem(part: Token[], previous: Token | undefined): boolean {
  const end = part.findIndex(({ word }) => PLACES.has(word) || AIMS.has(word))
  const [head, ...rest] = (end === -1 ? part : part.slice(0, end)).filter(({ word }) => !FILLERS.has(word))
  if (!head || rest.length > 0 || NEGATIONS.has(head.word)) return false
  // In "and reply to b" and in "a.txt and reply", the lone word is a verb.
  return (end === -1 && !(previous && isMarked(previous))) || isMarked(head) || /^\p{Lu}/u.test(head.text)
}

function negationIn(tokens: Token[]): number {
  const at = tokens.findIndex(
    ({ word }, index) => NEGATIONS.has(word) && !DOUBLE_NEGATIONS.has(tokens[index + 1]?.word ?? ''),
  )
  return at === -1 ? tokens.length : at
}
