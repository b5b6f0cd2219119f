import type { Hook } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'

/** The time that a request has left. Cheaper than an `AbortSignal`, which shows on the hot path. */
export interface Deadline {
  /** In the time of `performance.now()`. */
  at: number
  passed: boolean
  /** Set by a transport, to let go of what it holds when the caller gives up. */
  onPass?: () => void
}

export interface Response {
  /** False if the transport itself marked the answer as a failure, in which case it cannot be an `allow`. */
  ok: boolean
  text: string
}

export interface HookRequest {
  run: string
  hook: Hook
  body: Buffer
  traceparent: string | undefined
}

/** Carries bytes. It throws `Broken` where trying again may help, and another `CordonError` where it cannot. */
export interface Transport {
  /** In place of a body that is too large for it, a transport sends `OVERSIZE_HEADER`. */
  hook(request: HookRequest, deadline: Deadline): Promise<Response>
  close(): Promise<void>
}

/** The request may or may not have arrived. */
export class Broken extends CordonError {
  constructor(problem: string, cause?: unknown) {
    super('unavailable', `the fabric is unavailable: ${problem}`, { cause })
  }
}
