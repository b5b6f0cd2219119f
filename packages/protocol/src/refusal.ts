import type { BaseAnswer, Reason } from './answers.ts'
import type { CordonError } from './errors.ts'

export function reasonOf({ code, message, path }: CordonError): Reason {
  return path === undefined ? { code, message } : { code, message, path }
}

/** The denial that stands in for a verdict when a fault kept the request from being judged and recorded. */
export function refusal(error: CordonError): BaseAnswer {
  return { verdict: 'deny', decisionId: `unrecorded-${crypto.randomUUID()}`, reasons: [reasonOf(error)] }
}
