import type { Answer, BaseAnswer, Json } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { ID_PATTERN } from '@cordon/protocol/ids'
import { isObject } from '@cordon/protocol/json'
import { modelMessage, type SendHook } from '@cordon/sdk/light'
import { newId, recallCall, rememberCall } from './call-ids.ts'
import { type Fields, type Host, type Moment, textOf } from './host.ts'
import { placeOf } from './place.ts'

export interface Shim {
  host: Host
  send: SendHook
  /** Holds a call for one of the fabric's approvers even where the host could ask its user. */
  link: boolean
}

/** Hosts wrap what they inject as a prompt, such as a task's notification, in a tag. */
const INJECTED = /^\s*<[a-z][\w-]*[\s>]/i
const SHOWN_LENGTH = 400

const HANDLERS: Record<Moment, (shim: Shim, event: Fields) => Promise<Fields>> = {
  start,
  prompt,
  call,
  result,
  failure,
}

/** The host's answer to one of its events. "No objection" is `{}`: an `allow` would skip the host's own prompt. */
export async function translate(shim: Shim, event: Fields): Promise<Fields> {
  const name = textOf(event, 'hook_event_name')
  const moment = Object.hasOwn(shim.host.events, name) ? shim.host.events[name] : undefined
  return moment ? HANDLERS[moment](shim, event) : {}
}

/** A fork has a new id and does not name its parent, so its history counts as content from outside. */
async function start({ send }: Shim, event: Fields): Promise<Fields> {
  if (event.source !== 'fork') return {}
  const body = { text: '', trust: 'UNTRUSTED_EXTERNAL', tainted: true, eventId: newId() } as const
  const answer = await send(runOf(event), 'USER_INPUT', body)
  if (answer.verdict === 'allow') return {}
  throw new CordonError('unavailable', `the fork could not be recorded: ${personMessage(answer)}`)
}

async function prompt({ host, send }: Shim, event: Fields): Promise<Fields> {
  const text = textOf(event, 'prompt')
  const isTyped = (event.source ?? 'user') === 'user' && !event.agent_id && !INJECTED.test(text)
  const trust = isTyped ? 'USER' : 'UNTRUSTED_EXTERNAL'
  const answer = await send(runOf(event), 'USER_INPUT', { text, trust, tainted: true, eventId: newId() })
  return answer.verdict === 'allow' ? {} : host.refusePrompt(`Cordon stopped this prompt: ${personMessage(answer)}`)
}

async function call({ host, send, link }: Shim, event: Fields): Promise<Fields> {
  const input = event.tool_input ?? {}
  const args = isObject(input) ? input : { input }
  const callId = typeof event.tool_use_id === 'string' ? event.tool_use_id : newId()
  const body = { callId, tool: textOf(event, 'tool_name'), args, ...placeOf(host, event, args), eventId: newId() }
  const answer = await send(runOf(event), 'PRE_TOOL', body)
  if (answer.verdict !== 'allow') {
    const question = answer.verdict === 'ask' && !link && host.ask?.(event, `Cordon: ${personMessage(answer)}`)
    return question || host.refuseCall(event, modelMessage('PRE_TOOL', answer))
  }
  if (callId !== event.tool_use_id) rememberCall(event, callId)
  return release(host, event, answer)
}

function release(host: Host, event: Fields, { args, secrets }: Answer<'PRE_TOOL'>): Fields {
  // A secret filled in here would land in the host's transcript.
  const output = secrets?.length ? undefined : args ? host.replaceArgs?.(event, args) : {}
  return (
    output ?? host.refuseCall(event, 'Cordon must change the arguments of this call, and cannot do so in this host.')
  )
}

async function result(shim: Shim, event: Fields): Promise<Fields> {
  const isError = isObject(event.tool_response) && Boolean(event.tool_response.error)
  const answer = await report(shim, event, shim.host.result(event), isError)
  const shown = answer.verdict === 'allow' ? answer.result : modelMessage('POST_TOOL', answer)
  return shown === undefined ? {} : shim.host.replaceResult(event, shown)
}

/** No host lets a hook rewrite a failure, so it is only labelled. */
async function failure(shim: Shim, event: Fields): Promise<Fields> {
  const answer = await report(shim, event, event.error ?? null, true)
  if (answer.verdict === 'allow') return {}
  throw new CordonError('unavailable', "the tool's failure could not be recorded")
}

function report({ send }: Shim, event: Fields, result: Json, isError: boolean): Promise<Answer<'POST_TOOL'>> {
  const callId = typeof event.tool_use_id === 'string' ? event.tool_use_id : (recallCall(event) ?? newId())
  return send(runOf(event), 'POST_TOOL', { callId, result, isError, eventId: newId() })
}

/** Subagents, compaction and resuming all keep the session's id, and so stay in its run. */
function runOf(event: Fields): string {
  const session = textOf(event, 'session_id')
  if (ID_PATTERN.test(session)) return session
  if (!session) throw new CordonError('invalid_request', 'the event has an empty "session_id"')
  return process.getBuiltinModule('node:crypto').hash('sha256', session)
}

/** These messages may quote hostile text, so nothing in them can steer a terminal. */
function personMessage({ reasons }: BaseAnswer): string {
  const messages = new Set(reasons.map(({ code, message }) => `${message} [${code}]`.slice(0, SHOWN_LENGTH)))
  return [...messages].join('; ').replace(/[\p{Cc}\p{Cf}]/gu, '\uFFFD')
}
