import { LIMITS } from './limits.ts'

/** Every fault, with the HTTP status that it has in the API. A verdict is never a fault. */
export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_json: 400,
  duplicate_key: 400,
  too_deep: 400,
  invalid_policy: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  overloaded: 429,
  invalid_setting: 500,
  internal_error: 500,
  malformed_answer: 502,
  unavailable: 503,
  timeout: 504,
} as const

export type ErrorCode = keyof typeof ERROR_STATUS

/** A fault with a stable code. Its message is one lower-case line that is safe to show to the caller. */
export class CordonError extends Error {
  override readonly name = 'CordonError'
  readonly code: ErrorCode
  /** The field at fault, if there is one. */
  readonly path: string | undefined

  constructor(code: ErrorCode, message: string, options: ErrorOptions & { path?: string } = {}) {
    super(message, options)
    this.code = code
    this.path = options.path
  }
}

/** Anything thrown, as a fault that is safe to show: a foreign message may quote input, so it stays in `cause`. */
export function toCordonError(error: unknown): CordonError {
  return error instanceof CordonError ? error : new CordonError('internal_error', 'an internal error', { cause: error })
}

/** A key as a fault may quote it. A long one is left out, since a secret that was cut short could not be masked. */
export function quotable(key: string): string {
  return key.length > LIMITS.nameLength ? '…' : key
}

export function tooLarge(what: 'body' | 'answer' = 'body'): CordonError {
  return new CordonError('too_large', `the ${what} is larger than the limit of ${LIMITS.bodyBytes} bytes`)
}

/** How a fault travels in the API. */
export interface ErrorBody {
  error: Pick<CordonError, 'code' | 'message' | 'path'>
}

export function errorBody({ code, message, path }: CordonError): ErrorBody {
  return { error: { code, message, path } }
}
