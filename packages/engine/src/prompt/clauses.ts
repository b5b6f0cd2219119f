import { is, type Term, type TermClass } from './terms.ts'

/** A part of a sentence, from one verb up to the next. */
export interface Clause {
  terms: Term[]
  /** The place of the verb that makes it an order, if it is one. */
  verb: number | undefined
  /** The clause before it in its sentence. */
  previous: Clause | undefined
  /** It stands in a question that is no polite order. */
  isQuestion: boolean
}

const VERBS: TermClass[] = ['request', 'read', 'prepare', 'send', 'reply', 'publish', 'attach', 'write']

/** A German infinitive, or a verb in another script. In "check order 48213 refund", the last word is a noun. */
const MAY_COME_LAST = /e[lr]?n$|\P{ASCII}/u

export function clausesOf(terms: Term[]): Clause[] {
  return sentencesOf(terms).flatMap((sentence) => {
    const isQuestion = sentence.at(-1)?.ends === 'question' && !sentence.some((term) => is(term, 'asking'))
    const clauses: Clause[] = []
    for (const part of partsOf(sentence))
      clauses.push({ terms: part, verb: verbOf(part), previous: clauses.at(-1), isQuestion })
    return clauses
  })
}

/** Whether a clause says nothing but yes, please or thanks. */
export function isCourtesy({ terms, isQuestion }: Clause): boolean {
  return !isQuestion && terms.every(isLead)
}

/** Whether the words hold a negation, a condition or a retraction. A message to pass on may say no. */
export function hasDoubt(clause: Clause): boolean {
  const own = isMessage(clause) ? clause.terms.slice(0, tailOf(clause)) : clause.terms
  // A policy may have a tool for "stop" or "forget".
  const isDoubt = (term: Term, at: number): boolean => is(term, 'doubt') && !(at === clause.verb && is(term, 'request'))
  return clause.terms.some(isDoubt) || own.some((term) => is(term, 'negation'))
}

/** Where a clause within this one starts, as in "tell Kim that..." or "explain how to...". */
export function tailOf(clause: Clause): number {
  const { terms } = clause
  const at = terms.findIndex(
    (term, index) =>
      is(term, 'that') ||
      (terms[index - 1]?.ends === 'colon' && isMessage(clause)) ||
      (term.word === 'to' && index > (clause.verb ?? 0) && is(terms[index + 1], ...VERBS)),
  )
  return at === -1 ? terms.length : at
}

/** Whether what follows in the sentence could still be part of this clause, and so not be the user's own order. */
export function mayRunOn(clause: Clause): boolean {
  const { terms, verb, previous } = clause
  if (previous && mayRunOn(previous)) return true
  if (verb === undefined) return !isCourtesy(clause)
  const last = terms.at(-1) as Term
  const hasInfinitive = terms.some(
    (term, at) => term.word === 'to' && /^[a-z]+$/.test(terms[at + 1]?.text ?? '') && !is(terms[at + 1], 'article'),
  )
  const isOpen = tailOf(clause) < terms.length || hasInfinitive
  if (is(terms[verb], 'read')) return isOpen && last.ends !== 'pause'
  return isOpen || (isMessage(clause) && !last.isValue && !last.money && !terms.some((term) => is(term, 'to')))
}

function isMessage({ terms, verb }: Clause): boolean {
  return verb !== undefined && is(terms[verb], 'send', 'reply', 'publish')
}

function isLead(term: Term): boolean {
  return is(term, 'polite', 'asking', 'and')
}

function sentencesOf(terms: Term[]): Term[][] {
  const sentences: Term[][] = [[]]
  for (const [at, term] of terms.entries()) {
    sentences.at(-1)?.push(term)
    const endsInside = term.quoted && /[.!]$/.test(term.text) && /^\p{Lu}/u.test(terms[at + 1]?.text ?? '')
    if (term.ends === 'sentence' || term.ends === 'question' || endsInside) sentences.push([])
  }
  return sentences.filter((sentence) => sentence.length > 0)
}

/** A new clause starts after a pause or an "and", where a verb follows. Anything else goes on a list. */
function partsOf(sentence: Term[]): Term[][] {
  const parts: Term[][] = [[]]
  for (const [at, term] of sentence.entries()) {
    const part = parts.at(-1) as Term[]
    const isBreak = sentence[at - 1]?.ends === 'pause' || is(term, 'and')
    const next = isBreak && !part.every(isLead) ? sentence.slice(at, at + 8).find((one) => !isLead(one)) : undefined
    if (is(next, ...VERBS)) parts.push([term])
    else part.push(term)
  }
  return parts
}

function verbOf(terms: Term[]): number | undefined {
  const first = terms.findIndex((term) => !isLead(term))
  if (is(terms[first], ...VERBS)) return first
  // "I'd like a refund for ..."
  if (/(?:want|like)$/.test(terms[first - 1]?.word ?? '') && is(terms[first], 'article'))
    return is(terms[first + 1], 'request') ? first + 1 : undefined
  const last = terms.findLastIndex((term) => !isLead(term))
  const isObject = (term: Term): boolean => term.isValue || isLead(term) || is(term, 'article', 'file')
  const comesLast = is(terms[last], 'request') && MAY_COME_LAST.test(terms[last]?.word ?? '')
  return comesLast && terms.slice(0, last).every(isObject) ? last : undefined
}
