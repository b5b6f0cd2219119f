import { namesIn, type Policy, refuseSecretNames } from '@cordon/engine'
import { maskText } from '@cordon/inspect'
import { CordonError, type Json } from '@cordon/protocol'

type Input = Record<string, Json>

/** What people write. It is recorded with its secrets masked. */
const REMARKS = ['comment', 'reason', 'text']
/** Beside the names that hooks have too. */
const NAMES = ['target', 'source', 'digest', 'owner', 'issuer', 'scopes']
/** These ids are the host's own and are recorded as they are, so a freeze must be able to name any of them. */
const HOST_SCOPES: unknown[] = ['run', 'agent', 'credential']

/** The input of an operation that changes something, as it may be recorded. Throws if a name in it holds a secret. */
export function screenInput(input: Input, { detectors }: Policy): Input {
  const own = HOST_SCOPES.includes(input.scope) ? [] : NAMES.map((field): [string, unknown] => [field, input[field]])
  refuseSecretNames([...namesIn(input), ...own], detectors)
  const screened = { ...input }
  for (const field of REMARKS) {
    if (typeof input[field] !== 'string') continue
    const { text, complete } = maskText(input[field], { detectors })
    if (!complete) throw new CordonError('invalid_request', `${field}: cannot be scanned for secrets`, { path: field })
    screened[field] = text
  }
  return screened
}

/** A fault may quote the input, and callers log their faults. */
export function screenFault(error: unknown, { detectors }: Policy): unknown {
  if (!(error instanceof CordonError)) return error
  const mask = (text: string): string => maskText(text, { detectors }).text
  return new CordonError(error.code, mask(error.message), { path: error.path && mask(error.path), cause: error.cause })
}
