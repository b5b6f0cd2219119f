import { CordonError } from '@cordon/protocol'
import { type Fabric, reportFault } from '@cordon/runtime'
import type { FastifyError } from 'fastify'

/** Anything thrown in a route, as a coded fault. Fastify's own refusals are the caller's doing. */
export function faultOf(log: Fabric['log'], error: unknown): CordonError {
  const { statusCode = 500, code } = error as FastifyError
  return statusCode < 500
    ? new CordonError('invalid_request', `the HTTP request is malformed (${code})`)
    : reportFault(log, error)
}
