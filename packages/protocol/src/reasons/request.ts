/** Why a request got no judgement at all. Each of these denies. */
export const REQUEST_REASONS = {
  invalid_request: 'A field of the request is missing, unknown or of the wrong shape.',
  invalid_json: 'The body is not JSON with a single reading.',
  duplicate_key: 'An object in the body has the same key twice.',
  too_deep: 'The body is nested too deeply.',
  too_large: 'The body or the result is too large.',
  invalid_policy: 'The policy in force cannot be compiled.',
  unauthenticated: 'The credential is missing, expired or revoked.',
  forbidden: 'The credential may not do this: hooks need a runtime token that is good for this run.',
  not_found: 'There is no such hook.',
  conflict: 'The event id was used before with another body.',
  overloaded: 'The tenant has too much work in flight.',
  invalid_setting: 'A setting is missing or wrong.',
  internal_error: 'The request could not be evaluated.',
  malformed_answer: 'The fabric is unavailable: what came back was not a verdict.',
  unavailable: 'The fabric or its ledger is unavailable.',
  timeout: 'The fabric is unavailable: no verdict came before the deadline.',
} as const
