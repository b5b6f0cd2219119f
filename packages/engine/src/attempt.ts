import { maskText } from '@cordon/inspect'
import type { Body, Hook, Json } from '@cordon/protocol'
import { callDigest } from './call/digest.ts'
import { scanOptions } from './masking.ts'
import type { RunState } from './state/index.ts'
import type { Context, Outcome } from './step.ts'

/** What a model or a user wrote. A result is left out, because only its own step knows which fields are restricted. */
const WRITTEN = ['tool', 'args', 'text', 'to', 'message', 'query']

/** What a hook that was turned away unjudged had tried, for the record. Its secrets are still to be masked. */
export function attemptOf<H extends Hook>(
  hook: H,
  body: Body<H>,
  state: RunState,
  context: Context,
): Pick<Outcome<H>, 'call' | 'evidence'> {
  const evidence = Object.fromEntries(
    Object.entries(body as Record<string, Json>).filter(([key]) => WRITTEN.includes(key)),
  )
  if (hook !== 'PRE_TOOL') return { evidence }
  const call = body as Body<'PRE_TOOL'>
  const { tool } = call
  const callId = maskText(call.callId, scanOptions(state, context)).text
  return {
    evidence,
    call: { callId, tool, sink: context.policy.tools.get(tool)?.sink, digest: callDigest(call, context) },
  }
}
