import { is, type Term } from './terms.ts'

/** A message, parted into its bans on named values and the rest. */
export interface Excluded {
  terms: Term[]
  /** The values that the bans name, in lower case. */
  values: string[]
}

const LONGEST_LEAD = 6

/**
 * Takes out each ban that names its own values and ends its sentence: "keep b.txt", "but not b.txt", "never write to
 * x@y.example". It says nothing of orders on other values. Any other negation stays, and puts the message in doubt.
 */
export function withoutExclusions(all: Term[]): Excluded {
  const [terms, values]: [Term[], string[]] = [[], []]
  for (let at = 0; at < all.length; at++) {
    const end = terms.at(-1)?.ends || at === 0 || is(all[at], 'but') ? exclusionAt(all, at) : undefined
    if (end === undefined) {
      terms.push(all[at] as Term)
      continue
    }
    values.push(
      ...all
        .slice(at, end + 1)
        .filter(({ isValue }) => isValue)
        .map(({ text }) => text.toLowerCase()),
    )
    const last = terms.pop()
    if (last) terms.push({ ...last, ends: last.ends === 'question' ? last.ends : 'sentence' })
    at = end
  }
  return { terms, values }
}

/** The place of the last term of a ban that starts here. */
function exclusionAt(terms: Term[], start: number): number | undefined {
  const first = terms.slice(start, start + LONGEST_LEAD + 1).findIndex(({ isValue }) => isValue)
  const lead = terms.slice(start, start + Math.max(first, 0))
  const isLead = (term: Term): boolean =>
    !term.ends &&
    (term.word === 'do' ||
      term.word === 'touch' ||
      (term.classes.size > 0 && (is(term, 'but', 'keep') || !is(term, 'doubt', 'that', 'pronoun'))))
  if (lead.filter((term) => is(term, 'negation', 'keep')).length !== 1 || !lead.every(isLead)) return undefined
  for (let at = start + first; at < terms.length; at++) {
    const term = terms[at] as Term
    if (!(term.isValue || is(term, 'and') || term.word === 'or') || term.ends === 'question') return undefined
    if (term.ends === 'sentence' || at === terms.length - 1) return at
  }
  return undefined
}
