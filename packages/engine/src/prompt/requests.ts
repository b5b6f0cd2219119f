import { type Keys, valueKey, wordKey } from '../keys.ts'
import type { Policy } from '../policy/index.ts'
import { type Clause, isMarked, mentionsIn } from './clauses.ts'
import {
  AIMS,
  FILLERS,
  INDIRECT,
  LEADS,
  NEGATIONS,
  PLACES,
  PRONOUNS,
  REPLYING_VERBS,
  WRITING_VERBS,
} from './grammar.ts'
import { splitWords, type Token } from './tokens.ts'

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
  return keys.fingerprint(`request\n${splitWords(phrase.toLowerCase()).join(' ')}`)
}

/** A request reaches no further than this many words. */
const MAX_REACH = 200
const MAX_REQUESTS = 200

/** The keys of all that the user asks for in these clauses, in the policy's words. */
export function requestsIn(clauses: Clause[], policy: Policy, keys: Keys): string[] {
  const said: string[] = []
  let count = 0
  for (const [index, clause] of clauses.entries())
    for (const { phrase, end } of phrasesIn(clause.tokens, policy)) {
      const key = phraseKey(phrase, keys)
      if (end > clause.negatedFrom) said.push(requestKey(key, 'withdrawn'))
      else if (count++ < MAX_REQUESTS) {
        const reach = clause.tokens.slice(end, Math.min(clause.negatedFrom, end + MAX_REACH))
        const aspects = [...aspectsOf(firstLists(reach), keys), ...aspectsOf(antecedent(reach, clauses, index), keys)]
        said.push(requestKey(key, 'made'), ...aspects.map(([aspect, what]) => requestKey(key, aspect, what)))
      }
    }
  return [...new Set(said)]
}

function* phrasesIn(tokens: Token[], { requestPhrases }: Policy): Generator<{ phrase: string; end: number }> {
  for (const [at, { word }] of tokens.entries()) {
    const before = tokens[at - 1]?.word
    const isOrder = before === undefined || LEADS.has(before) || NEGATIONS.has(before) || word === 'cc'
    if (isOrder && WRITING_VERBS.includes(word)) yield { phrase: WRITING, end: at + 1 }
    if (isOrder && REPLYING_VERBS.includes(word)) yield { phrase: word, end: at + 1 }
    for (const words of requestPhrases.get(word) ?? [])
      if (isPhraseAt(words, tokens, at)) yield { phrase: words.join(' '), end: at + verbOf(words).length }
  }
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
    if (kind && kind !== open && listed.has(kind)) return reach.slice(0, at)
    if (kind) listed.add(kind)
    if (PLACES.has(token.word) || AIMS.has(token.word) || token.word === 'cc') listed.clear()
    if (!FILLERS.has(token.word)) open = kind
  }
  return reach
}

/** For "read a.txt and delete it", the one value in the clause before. */
function antecedent(reach: Token[], clauses: Clause[], index: number): Token[] {
  const [first, second] = reach
  const pronoun = first && AIMS.has(first.word) ? second : first
  const before = clauses[index - 1]
  if (!PRONOUNS.has(pronoun?.word ?? '') || !before || reach.some(isMarked)) return []
  const stated = before.tokens.slice(0, Math.min(before.negatedFrom, MAX_REACH))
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
    if (PLACES.has(token.word)) part = 'place'
    else if (AIMS.has(token.word)) part = 'object'
    else parts[part].push(token)
    isDirect &&= !AIMS.has(token.word) && !(INDIRECT.has(token.word) && reach[at + 1]?.word !== 'well')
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
