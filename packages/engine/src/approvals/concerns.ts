import type { Reason, ReasonCode } from '@cordon/protocol'

/**
 * These say who chose the arguments. The arguments were fixed when the call was held, and the approver saw them whole,
 * so taint that comes later, such as from a parallel call, tells the approver nothing new.
 */
const ABOUT_ORIGIN: ReadonlySet<ReasonCode> = new Set([
  'unknown_tool',
  'unknown_argument',
  'unreadable_argument',
  'missing_destination',
  'ungrounded',
  'not_requested',
  'paste_suspected',
  'ungrounded_amount',
  'ungrounded_link',
  'ungrounded_content',
  'instruction_file',
  'approval_required',
])

/** The reasons that a person must have been shown for their approval to stand: data, repeats and rules. */
export function concernsOf(reasons: Reason[]): string[] {
  const weighty = reasons.filter(({ code }) => !ABOUT_ORIGIN.has(code))
  return [...new Set(weighty.map(({ code, rule, source }) => `${code} ${rule ?? source ?? ''}`))]
}

export function raisesNothingNew(reasons: Reason[], shown: string[]): boolean {
  return concernsOf(reasons).every((concern) => shown.includes(concern))
}
