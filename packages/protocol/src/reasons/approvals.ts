/** What approvals, a run's history and the policy's own rules make of a call. */
export const APPROVAL_REASONS = {
  approval_pending: 'The call is waiting for a person. Send it again unchanged once it is approved.',
  approval_refused: 'A person refused this call.',
  approved: 'A person approved this call.',
  granted: 'A person gave leave for calls like this one.',
  too_many_approvals: 'The run has too many calls waiting for a person.',
  budget_exceeded: 'The call does not fit a budget.',
  out_of_order: 'The policy does not allow this call at this point in the run.',
  rule_matched: 'A rule of the policy applies to this call.',
  rule_error: 'A rule of the policy could not be evaluated for this call.',
  secret_reference: 'A secret reference is unknown, or may not be used in this argument or for this destination.',
  read_back_mismatch: 'The state that was read back is not what the call asked for.',
  read_back_missing: 'The effect of the call could not be read back.',
} as const
