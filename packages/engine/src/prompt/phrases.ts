import { slotFor } from '../consent/slots.ts'
import { is, type Term } from './terms.ts'
import { hasNoun, type ToolWords } from './vocabulary.ts'

/** What stands between two prepositions or commas, sorted by what explains each word. */
export interface Phrase {
  /** How it hangs on the verb. `object` has no preposition. */
  link: 'object' | 'to' | 'with' | 'for' | 'about'
  /** The preposition as written, and the word before it. */
  preposition: string
  after: string
  /** It goes on a list, after a comma or an "and". */
  isListed: boolean
  values: Term[]
  amounts: Term[]
  /** Words for what the tool works on. */
  nouns: Term[]
  /** Words that nothing explains. */
  words: Term[]
  /** All of the above, and its articles, in order. */
  terms: Term[]
}

const LINKS = ['to', 'with', 'for', 'about'] as const

/** Parts the terms around a verb into phrases, as they read for one tool. */
export function phrasesOf(terms: Term[], tool: ToolWords): Phrase[] {
  const phrases = [opened('object', false)]
  for (const [at, term] of terms.entries()) {
    const [before, phrase] = [terms[at - 1], phrases.at(-1) as Phrase]
    const link = linkOf(term, terms[at + 1], phrase)
    const isListed = is(term, 'and') || before?.ends === 'pause'
    if (link)
      phrases.push({
        ...opened(link, isListed || is(before, 'and')),
        preposition: term.word,
        after: before?.word ?? '',
      })
    else if (isListed) phrases.push(opened(phrase.link, true))
    if (link || is(term, 'and', 'polite', 'asking')) continue
    sort(term, phrases.at(-1) as Phrase, tool)
  }
  return phrases.filter((phrase) => phrase.terms.length > 0)
}

function opened(link: Phrase['link'], isListed: boolean): Phrase {
  return { link, preposition: '', after: '', isListed, values: [], amounts: [], nouns: [], words: [], terms: [] }
}

function linkOf(term: Term, next: Term | undefined, phrase: Phrase): Phrase['link'] | undefined {
  const isAddress = next?.isValue === true && next.text.includes('@')
  // These are articles in English, and "to" in Spanish and German.
  if (isAddress && (term.word === 'a' || term.word === 'an')) return 'to'
  // "To my wife at jo@client.example", "the file named a.txt"
  if ((isAddress && term.word === 'at') || (/^(?:named|called)$/.test(term.word) && phrase.nouns.length > 0))
    return undefined
  return LINKS.find((link) => is(term, link))
}

function sort(term: Term, phrase: Phrase, { nouns, contract }: ToolWords): void {
  if (is(term, 'about', 'to')) return
  const follows = phrase.nouns.length > 0 && phrase.nouns.at(-1) === phrase.terms.at(-1)
  phrase.terms.push(term)
  if (is(term, 'article')) return
  // "Ticket 7" names a ticket.
  const isId = /^\d+$/.test(term.text) && (follows || (term.text.length > 4 && !slotFor(contract, 'amount')))
  if (term.isValue || isId) phrase.values.push(term)
  else if (term.money) phrase.amounts.push(term)
  else if (
    is(term, 'label') ||
    hasNoun(nouns, term.word) ||
    (is(term, 'file') && (nouns.has('path') || nouns.has('file')))
  )
    phrase.nouns.push(term)
  else phrase.words.push(term)
}

/** The values that a phrase names and nothing else. A lone word is a name, as in "to bob" or "drop table customers". */
export function namesIn({ values, words }: Phrase): Term[] | undefined {
  if (words.length === 0) return values
  const isLone = values.length === 0 && words.length === 1 && !is(words[0], 'pronoun', 'speaker', 'pointer', 'that')
  return isLone ? words : undefined
}
