import type { Step } from '../step.ts'

/** The words of a card's heading, however they are spaced or marked up. */
const HEADING = /cordon[^\p{L}]{1,16}asks[^\p{L}]{1,16}you[^\p{L}]{1,16}to[^\p{L}]{1,16}confirm/giu
const DISOWNED = ' (not so: the assistant wrote this)'

/** Marks an answer that poses as a card. The mark comes after the words, so that what was streamed already stands. */
export function disowningCards(check: Step<'POST_MODEL'>): Step<'POST_MODEL'> {
  return (state, body, context) => {
    const outcome = check(state, body, context)
    const shown = outcome.reply?.text ?? body.text
    const text = outcome.decision.verdict === 'allow' ? shown.replace(HEADING, `$&${DISOWNED}`) : shown
    if (text === shown) return outcome
    const reasons = [...outcome.decision.reasons, { code: 'card_imitated', message: 'it poses as a card' } as const]
    return { ...outcome, decision: { ...outcome.decision, reasons }, reply: { ...outcome.reply, text } }
  }
}
