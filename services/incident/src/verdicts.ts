import type { DecisionFacts } from '@cordon/protocol'
import { hasReason } from './entries.ts'

/** A call that is sent again while it waits, or that waits only for the reader of the user's words. */
const NO_NEW_HOLD = new Set(['approval_pending', 'reading_needed'])

/** What a decision counts as, in every total and list. A hold counts once, however often its call is sent. */
export function countsAs(decision: DecisionFacts): 'allowed' | 'held' | 'denied' | undefined {
  if (decision.verdict === 'ask') return hasReason(decision, NO_NEW_HOLD) ? undefined : 'held'
  return decision.verdict === 'allow' ? 'allowed' : 'denied'
}

/** The hook went ahead, but would not have if the policy were enforced. */
export function isObserved({ verdict, observed = 'allow' }: DecisionFacts): boolean {
  return verdict === 'allow' && observed !== 'allow'
}
