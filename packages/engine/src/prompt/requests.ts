import { type Keys, valueKey, wordKey } from '../keys.ts'
import type { Policy } from '../policy/index.ts'
import { isMoneyWord } from './amounts.ts'
import { type Clause, isMarked, mentionsIn } from './clauses.ts'
import {
  AIMS,
  COMMON,
  ENGLISH,
  FILLERS,
  INDIRECT,
  LEADS,
  MAY_COME_LAST,
  NEGATING_PREFIXES,
  NEGATIONS,
  OTHER_ACTIONS,
  PARTICLES,
  PLACES,
  POSTPOSITIONS,
  PRONOUNS,
  QUESTIONS,
  REPLYING_VERBS,
  SPEAKERS,
  WRITING_VERBS,
} from './grammar.ts'
import { foldWord, splitWords, type Token } from './tokens.ts'

/** Stands for all of the `WRITING_VERBS`. */
export const WRITING = '\nwriting'

/**
 * What a request was said of. `object`, `indirect` and `place` take a value's or a word's fingerprint, and `names` and
 * `locates` the kind of an object or a place. `made` and `withdrawn` take nothing.
 */
export type Aspect = 'made' | 'withdrawn' | 'object' | 'indirect' | 'place' | 'names' | 'locates'

export function requestKey(phrase: string, aspect: Aspect, what = ''): string {
  return `${phrase} ${aspect} ${what}`
}

export function phraseKey(phrase: string, keys: Keys): string {
  return keys.fingerprint(`request\n${splitWords(foldWord(phrase)).join(' ')}`)
}

/** A request reaches no further than this many words. */
const MAX_REACH = 200
const MAX_REQUESTS = 200
const QUESTION_REACH = 4

/** The keys of all that the user asks for in these clauses, in the policy's words. */
export function requestsIn(clauses: Clause[], policy: Policy, keys: Keys): string[] {
  const said: string[] = []
  let count = 0
  for (const [index, clause] of clauses.entries())
    for (const { phrase, start, end } of phrasesIn(clause.tokens, policy)) {
      const key = phraseKey(phrase, keys)
      const isNegated = end > clause.negatedFrom || NEGATING_PREFIXES.has(clause.tokens[start - 1]?.word ?? '')
      if (isNegated) said.push(requestKey(key, 'withdrawn'))
      else if (count++ < MAX_REQUESTS && !isWondered(clause.tokens, start)) {
        const reach = clause.tokens.slice(end, Math.min(clause.negatedFrom, end + MAX_REACH))
        const isLast = MAY_COME_LAST.test(phrase) && reach.every(({ word }) => PARTICLES.has(word) || FILLERS.has(word))
        const objects = isLast ? [...objectsBefore(start, clauses, index), ...reach] : firstLists(reach)
        const aspects = [...aspectsOf(objects, keys), ...aspectsOf(antecedent(reach, clauses, index), keys)]
        said.push(requestKey(key, 'made'), ...aspects.map(([aspect, what]) => requestKey(key, aspect, what)))
      }
    }
  return [...new Set(said)]
}

function* phrasesIn(
  tokens: Token[],
  { requestPhrases }: Policy,
): Generator<{ phrase: string; start: number; end: number }> {
  for (const [start, { word }] of tokens.entries()) {
    const before = tokens[start - 1]?.word
    const isOrder = before === undefined || LEADS.has(before) || NEGATIONS.has(before) || word === 'cc'
    const isToUser = SPEAKERS.has(tokens[start + 1]?.word ?? '')
    if (isOrder && !isToUser && WRITING_VERBS.has(word)) yield { phrase: WRITING, start, end: start + 1 }
    if (isOrder && REPLYING_VERBS.includes(word)) yield { phrase: word, start, end: start + 1 }
    for (const words of requestPhrases.get(word) ?? [])
      if (isPhraseAt(words, tokens, start)) yield { phrase: words.join(' '), start, end: start + verbOf(words).length }
  }
}

/** "Should I delete a.txt?" and "explain how to delete a.txt" ask for an answer. */
function isWondered(tokens: Token[], start: number): boolean {
  const before = tokens.slice(Math.max(0, start - QUESTION_REACH), start).map(({ word }) => word)
  return before.at(-1) === 'i' || before.at(-2) === 'did' || before.some((word) => QUESTIONS.has(word))
}

/** For a verb that ends its clause, as in "bitte a.txt und b.txt löschen" or "把a.txt删除". */
function objectsBefore(start: number, clauses: Clause[], index: number): Token[] {
  const own = clauses[index]?.tokens.slice(Math.max(0, start - MAX_REACH), start) ?? []
  const isBare = (token: Token): boolean => isMarked(token) || FILLERS.has(token.word) || LEADS.has(token.word)
  const before = clauses[index - 1]?.tokens.slice(-MAX_REACH) ?? []
  const isJoined = own[0] && isMarked(own[0]) && before.every(isBare) && before.at(-1)?.ends !== 'sentence'
  const tokens = isJoined ? [...before, ...own] : own
  if (tokens.some(({ word }) => ENGLISH.has(word))) return []
  const objects = firstLists(tokens).length === tokens.length ? tokens : tokens.slice(tokens.findLastIndex(isMarked))
  return objects.filter((token) => isMarked(token) || COMMON.has(token.word) || POSTPOSITIONS.has(token.word))
}

/** In `delete ... key`, the words before the dots are the verb, and those after them stand anywhere in its reach. */
function verbOf(words: string[]): string[] {
  return words.includes('...') ? words.slice(0, words.indexOf('...')) : words
}

function isPhraseAt(words: string[], tokens: Token[], at: number): boolean {
  const verb = verbOf(words)
  const reach = tokens.slice(at, at + MAX_REACH).map(({ word }) => word)
  const objects = words.slice(verb.length + 1)
  return verb.every((word, offset) => reach[offset] === word) && objects.every((word) => reach.includes(word))
}

/** Stops before a value whose kind has had its list: in any language, "delete a.txt <word> b.txt" may be two acts. */
function firstLists(reach: Token[]): Token[] {
  const listed = new Set<string>()
  let open: string | undefined
  for (const [at, token] of reach.entries()) {
    const kind = isMarked(token) ? mentionsIn([token])[0]?.kind : undefined
    if (OTHER_ACTIONS.has(token.word) || (kind && kind !== open && listed.has(kind))) return reach.slice(0, at)
    if (kind) listed.add(kind)
    if (PLACES.has(token.word) || AIMS.has(token.word) || token.word === 'cc') listed.clear()
    if (!FILLERS.has(token.word) && !isMoneyWord(token)) open = kind
  }
  return reach
}

/** For "read a.txt and delete it", or "for order A-1, refund 40", the value in the clause before. */
function antecedent(reach: Token[], clauses: Clause[], index: number): Token[] {
  const [first, second] = reach
  const pronoun = first && AIMS.has(first.word) ? second : first
  const before = clauses[index - 1]
  if (!before || reach.some(isMarked)) return []
  const stated = before.tokens.slice(0, Math.min(before.negatedFrom, MAX_REACH))
  if (stated[0]?.word === 'for' && stated.at(-1)?.ends === 'pause') return stated
  if (reach.at(-1)?.word === 'there') return stated.filter((token) => mentionsIn([token])[0]?.kind === 'url')
  if (!PRONOUNS.has(pronoun?.word ?? '')) return []
  const place = stated.findIndex(({ word }) => PLACES.has(word))
  // "It" is the thing, but "him" or "them" may well be whoever it came from.
  return (pronoun?.word === 'it' && place !== -1 ? stated.slice(0, place) : stated).filter(isMarked)
}

/** A title or a date describes a target, whose id then comes from a record. */
function isId({ text }: Token): boolean {
  return /^\S*\d\S*$/.test(text) && !/^(?:\d{4}-\d\d-\d\d|\d\d?(?::\d\d)?(?:[ap]m|-\p{L}+)?)$/iu.test(text)
}

function aspectsOf(reach: Token[], keys: Keys): [Aspect, string][] {
  const parts: Record<'object' | 'indirect' | 'place', Token[]> = { object: [], indirect: [], place: [] }
  let part: 'object' | 'place' = 'object'
  let isDirect = true
  for (const [at, token] of reach.entries()) {
    const next = reach[at + 1]
    if (token.word === 'of' && next && isMoneyWord(next)) continue
    if (PLACES.has(token.word)) part = 'place'
    else if (AIMS.has(token.word)) part = 'object'
    else parts[POSTPOSITIONS.has(next?.word ?? '') && isMarked(token) ? 'place' : part].push(token)
    isDirect &&= !AIMS.has(token.word) && !(INDIRECT.has(token.word) && next?.word !== 'well')
    if (!isDirect && part === 'object') parts.indirect.push(token)
  }
  const named = (aspect: keyof typeof parts): [Aspect, string][] =>
    [
      ...mentionsIn(parts[aspect]).map((value) => valueKey(value, keys)),
      ...parts[aspect].flatMap(({ text }) => splitWords(text)).map((word) => wordKey(word, keys)),
    ].map((key) => [aspect, key])
  const kinds = (tokens: Token[], aspect: Aspect): [Aspect, string][] =>
    tokens
      .filter(isMarked)
      .flatMap((token) => mentionsIn([token])[0]?.kind ?? (isId(token) ? 'id' : []))
      .map((kind) => [aspect, kind])
  return [
    ...named('object'),
    ...named('indirect'),
    ...named('place'),
    ...kinds(parts.object, 'names'),
    ...kinds(parts.place, 'locates'),
  ]
}
