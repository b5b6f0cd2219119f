import { escapeControls } from '@cordon/inspect'
import type { Reason, ReasonCode } from '@cordon/protocol'
import type { Argument, Call, TracedValue } from '../call/call.ts'

const MAX_QUOTED = 200

/** Text from a model or a tool, made fit to stand in a message. A long one is left out, since half a secret is not masked. */
export function quote(text: string): string {
  return text.length > MAX_QUOTED ? `a value of ${text.length} characters` : `"${escapeControls(text)}"`
}

/** A reason about one argument. Its source is the value's own if the run knows it, or else what tainted the run last. */
export function about(
  call: Call,
  argument: Pick<Argument, 'path'>,
  code: ReasonCode,
  message: string,
  value?: TracedValue,
): Reason {
  const path = argument.path.length > MAX_QUOTED ? 'args' : escapeControls(argument.path)
  const source = (value?.origin === 'user' ? undefined : value?.source) ?? call.flow.taint.at(-1)
  return { code, message: `${path}: ${message}`, path, ...(source && { source }) }
}

/** A reason about the call as a whole. */
export function aboutCall(call: Call, code: ReasonCode, message: string, source = call.flow.taint.at(-1)): Reason {
  return { code, message, ...(source && { source }) }
}

/** Where a value came from, as the rest of a sentence that starts with it. */
export function provenanceOf({ origin, source }: TracedValue, { flow }: Call): string {
  if (origin === 'user') return 'was named by the user'
  if (origin === 'known') return 'is known to the host'
  if (origin === 'record' || origin === 'sender') return `is a record from ${source}`
  if (origin === 'seen') return `appears only in the text of ${source}`
  const last = flow.taint.at(-1)
  return last ? `came from the model after it read ${last}` : 'came from the model'
}
