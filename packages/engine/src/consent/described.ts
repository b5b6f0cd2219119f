import type { TracedValue } from '../call/call.ts'
import type { RunState } from '../state/index.ts'
import type { Match } from '../state/matches.ts'
import type { Description, Grant } from './grant.ts'
import { type Aim, isRecord } from './needs.ts'

/**
 * Whether a value is the record that the user described, so that the model did not choose it unseen. It is the `match`
 * if a look-up found nothing else, and `shown` if an answer had it before the user's latest message.
 */
export function isDescribed(
  aim: Aim,
  description: Description,
  grant: Grant,
  state: RunState,
): 'match' | 'shown' | undefined {
  const { argument, value } = aim
  const takesSenders = description.sender === true || argument.role !== 'destination'
  const fitting = state.matches.found.filter(
    (match) => match.kind === value.kind && (takesSenders || !match.isSender) && answers(match, description),
  )
  // A look-up by the user's description says more than one that took no words.
  const closest = fitting.filter(({ said, other }) =>
    [...said, ...other].some((word) => word === description.compound || description.words.includes(word)),
  )
  const candidates = new Set((closest.length > 0 ? closest : fitting).flatMap(({ keys }) => keys))
  if (candidates.has(value.key) && candidates.size <= (grant.times ?? 1)) return 'match'
  const isVetted = 'record' in value.sighting || 'field' in value.sighting
  const isEligible = !description.needsLookUp && (isVetted || (takesSenders && isRecord(value)))
  return isEligible && wasShown(value, state) ? 'shown' : undefined
}

/** Whether nothing but the user's description chose what a look-up found. */
function answers({ said, other, tainted, keys }: Match, { words, compound, every, needsLookUp }: Description): boolean {
  const query = [...said, ...other]
  const isDescribing = (word: string): boolean => words.includes(word) || word === compound
  if ((keys.length > 1 && !every) || (tainted && !other.every(isDescribing))) return false
  if (needsLookUp)
    return words.length > 0 && (query.includes(compound as string) || words.every((word) => query.includes(word)))
  // A look-up by other words of the user's was for another part of the task.
  return said.length === 0 || query.some(isDescribing)
}

/** A value that the user typed was brought up for a purpose of its own. If this is the purpose, the reader names it. */
function wasShown({ names, sighting }: TracedValue, { matches, consent }: RunState): boolean {
  const latest = consent.turns.at(-1)?.number ?? 0
  return !('user' in sighting) && names.some((name) => (matches.shown.get(name) ?? latest) < latest)
}

/** Whether a value is part of the main target's record, or of its customer's. */
export function belongsTo({ sighting: { owners = [] }, key }: TracedValue, main: TracedValue): boolean {
  const its = main.sighting.owners ?? []
  return owners.includes(main.key) || its.includes(key) || owners.some((owner) => its.includes(owner))
}
