import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'

/**
 * A private copy of a call's arguments, so that nothing can change them between the verdict and the tool.
 * It refuses what JSON would show to the fabric as something other than what the tool gets, such as a `Map`.
 */
export function snapshotArgs<Args>(args: Args): Args {
  if (!isPlain(args)) throw unfit([], 'must be one plain object')
  return copy(args, []) as Args
}

function copy(value: unknown, path: string[]): unknown {
  if (path.length >= LIMITS.jsonDepth)
    throw new CordonError('too_deep', `the arguments are nested deeper than the limit of ${LIMITS.jsonDepth} levels`)
  if (Array.isArray(value)) return Array.from(value, (item, index) => copy(item, [...path, String(index)]))
  if (isPlain(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, [...path, key])]))
  if (value instanceof Date && Number.isFinite(value.getTime())) return new Date(value)
  if (value === null || Number.isFinite(value) || ['string', 'boolean', 'bigint', 'undefined'].includes(typeof value))
    return value
  throw unfit(path, 'must be plain JSON data')
}

function isPlain(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  // Not compared with Object.prototype, which differs between realms.
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

function unfit(steps: string[], problem: string): CordonError {
  const path = ['args', ...steps].join('.')
  return new CordonError('invalid_request', `${path}: ${problem}`, { path })
}
