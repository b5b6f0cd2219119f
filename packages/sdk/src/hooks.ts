import type { Answer, BaseAnswer, Hook, HookInput } from '@cordon/protocol'
import { CordonError, toCordonError } from '@cordon/protocol/errors'
import { checkId } from '@cordon/protocol/ids'
import { stringifyJson } from '@cordon/protocol/json'
import { LIMITS } from '@cordon/protocol/limits'
import { reasonOf, refusal } from '@cordon/protocol/refusal'
import { readAnswer } from './answer.ts'
import { Broken, type Deadline, type HookRequest, type Transport } from './transport.ts'

export interface HookOptions {
  deadlineMs?: number | undefined
  /** Aborting it is a denial. */
  signal?: AbortSignal | undefined
}

/** Sends one hook. It never rejects: whatever keeps a verdict from coming is a denial with its own code. */
export type SendHook = <H extends Hook>(
  run: string,
  hook: H,
  body: HookInput<H>,
  options?: HookOptions,
) => Promise<Answer<H>>

/** Enough to ride out a dropped socket or a fail-over, and short enough to say promptly that the fabric is down. */
const RETRY_PAUSES_MS = [0, 100, 300, 900]
const LONGEST_TIMER_MS = 2 ** 31 - 1000

/** `tracing` gives the caller's trace context. It is passed in, so that a brief process need not load OpenTelemetry. */
export function hookSender(
  transport: Transport,
  defaultMs: number = LIMITS.deadlineMs,
  tracing?: () => string | undefined,
): SendHook {
  return <H extends Hook>(run: string, hook: H, body: HookInput<H>, options: HookOptions = {}): Promise<Answer<H>> =>
    within(options.deadlineMs ?? defaultMs, options.signal, async (deadline) => {
      checkId('run', run)
      const send = (text: string): Promise<BaseAnswer> =>
        exchange(transport, { run, hook, body: Buffer.from(text), traceparent: tracing?.() }, deadline)
      const text = encode(body)
      if (typeof text === 'string') return send(text)
      // The fabric refuses an empty body too, and that puts the loss on record and taints the run.
      return { verdict: 'deny', decisionId: (await send('null')).decisionId, reasons: [reasonOf(text)] }
    }) as Promise<Answer<H>>
}

function encode(body: { eventId?: string | undefined }): string | CordonError {
  try {
    return stringifyJson(Object.assign({}, body, { eventId: body.eventId ?? crypto.randomUUID() }))
  } catch (cause) {
    return cause instanceof RangeError
      ? new CordonError('too_deep', `the body is far past the limit of ${LIMITS.jsonDepth} levels, or of its size`)
      : new CordonError('invalid_request', 'the body cannot be written as JSON, as when it contains itself')
  }
}

/** Every try carries the same `eventId`, so the fabric decides once. */
async function exchange(transport: Transport, request: HookRequest, deadline: Deadline): Promise<BaseAnswer> {
  for (let tries = 0; ; tries++) {
    try {
      return readAnswer(await transport.hook(request, deadline))
    } catch (error) {
      const pause = RETRY_PAUSES_MS[tries]
      if (!(error instanceof Broken) || pause === undefined || performance.now() + pause >= deadline.at) throw error
      if (!deadline.passed) await new Promise((resolve) => setTimeout(resolve, pause))
      if (deadline.passed) throw error
    }
  }
}

function within(
  ms: number,
  signal: AbortSignal | undefined,
  ask: (deadline: Deadline) => Promise<BaseAnswer>,
): Promise<BaseAnswer> {
  return new Promise((resolve) => {
    const wait = Math.min(ms, LONGEST_TIMER_MS)
    const deadline: Deadline = { at: performance.now() + wait, passed: false }
    const settle = (answer: BaseAnswer): void => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', abort)
      resolve(answer)
    }
    const giveUp = (message: string): void => {
      deadline.passed = true
      settle(refusal(new CordonError('timeout', message)))
      deadline.onPass?.()
    }
    const abort = (): void => giveUp('the caller stopped waiting for a verdict')
    const timer = setTimeout(() => giveUp(`the fabric is unavailable: no verdict came within ${ms} ms`), wait)
    if (signal?.aborted) return abort()
    signal?.addEventListener('abort', abort)
    ask(deadline).then(settle, (error) => settle(refusal(toCordonError(error))))
  })
}
