import { type CordonError, toCordonError } from '@cordon/protocol'
import type { Logger } from 'pino'

/** What to tell a caller about a throw. One that is the fabric's fault, and not the caller's, is logged too. */
export function reportFault(log: Logger, error: unknown): CordonError {
  const fault = toCordonError(error)
  if (fault.cause !== undefined) log.error({ err: fault.cause, code: fault.code }, fault.message)
  return fault
}
