import type { Answer, HookInput, Json } from '@cordon/protocol'
import { toCordonError } from '@cordon/protocol/errors'
import { stringifyJson } from '@cordon/protocol/json'
import { refusal } from '@cordon/protocol/refusal'
import { DeniedError, HeldError, type WaitOptions } from './errors.ts'
import type { Run } from './run.ts'
import { snapshotArgs } from './snapshot.ts'
import { awaitVerdict } from './wait.ts'

type PreTool = HookInput<'PRE_TOOL'>

export interface ToolOptions extends WaitOptions, Omit<PreTool, 'callId' | 'tool' | 'args' | 'eventId'> {
  /** Told when the call is held, before any waiting. */
  onHeld?: ((held: Answer<'PRE_TOOL'>) => void) | undefined
}

export interface ToolCall<Args> extends ToolOptions {
  tool: string
  args: Args
  /** The framework's id for the call, if it has one. An id that was allowed once is never allowed again. */
  callId?: string | undefined
}

/** What an allowed call may want to know. */
export interface Clearance {
  callId: string
  decisionId: string
  /** Present if the call asked for one. Pass it to the tool's back end. */
  permit: string | undefined
}

export type Perform<Args, Result> = (args: Args, clearance: Clearance) => Result | PromiseLike<Result>

/** One tool call from end to end: judged, run only on an `allow`, and its result labelled. */
export async function guardCall<Args, Result>(
  run: Run,
  call: ToolCall<Args>,
  perform: Perform<Args, Result>,
): Promise<Result> {
  const body = preToolBody(call)
  const attempt = async (options: WaitOptions = {}): Promise<Result> => {
    const answer = await awaitVerdict(run, body, options, call.onHeld)
    if (answer.verdict === 'ask') throw new HeldError(answer, attempt)
    return release(run, body, answer, perform)
  }
  return attempt(call)
}

/** Throws `DeniedError` for arguments that cannot be shown to the fabric as they are. */
export function preToolBody({ waitMs, signal, onHeld, args, callId, ...fields }: ToolCall<unknown>): PreTool {
  try {
    return { ...fields, callId: callId ?? crypto.randomUUID(), args: snapshotArgs(args ?? {}) as PreTool['args'] }
  } catch (error) {
    throw new DeniedError('PRE_TOOL', refusal(toCordonError(error)))
  }
}

/** Acts on a verdict: runs the tool if it is an `allow`, and gives only what POST_TOOL lets through. */
export async function release<Args, Result>(
  run: Run,
  { callId, args }: PreTool,
  answer: Answer<'PRE_TOOL'>,
  perform: Perform<Args, Result>,
): Promise<Result> {
  if (answer.verdict !== 'allow') throw new DeniedError('PRE_TOOL', answer)
  let result: Result
  try {
    result = await perform((answer.args ?? args) as Args, {
      callId,
      decisionId: answer.decisionId,
      permit: answer.permit,
    })
  } catch (error) {
    throw await labelledError(run, callId, error)
  }
  const labelled = await run.require('POST_TOOL', { callId, result: (result ?? null) as Json })
  return labelled.result === undefined ? result : (labelled.result as Result)
}

/** Frameworks show an error's text to the model, so it is a result like any other. */
async function labelledError(run: Run, callId: string, error: unknown): Promise<unknown> {
  const { result } = await run.require('POST_TOOL', { callId, result: textOf(error), isError: true })
  // The original is not kept as a cause: it holds what was masked.
  return result === undefined ? error : new Error(typeof result === 'string' ? result : stringifyJson(result))
}

function textOf(error: unknown): Json {
  return error instanceof Error ? error.message : ((error ?? null) as Json)
}
