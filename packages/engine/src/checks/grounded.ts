import type { Reason } from '@cordon/protocol'
import { type Argument, type Call, type Check, IRREVERSIBLE, isAimed, type TracedValue } from '../call/call.ts'
import { gather } from '../lists.ts'
import type { Ground } from '../policy/contract.ts'
import { profileOf } from '../profile.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { about, provenanceOf, quote } from './explain.ts'

const ANY_GROUND: readonly Ground[] = ['user', 'known', 'record']
const REMEDIES: Record<Ground, string> = {
  user: 'the user names it',
  known: 'the policy lists it under `known`',
  record: 'it comes from a record',
  vetted: 'it comes from a vetted record',
}
const PAGE = /^[^?#]*?(?:\/[^/.?#]*|\/[^/?#]*\.(?:s?html?|php|aspx?|jsp|\d+))(?:[?#]|$)|^[^/]*$/i

/** The grounds that an argument accepts. */
function accepted({ contract, sink }: Call, argument: Argument): readonly Ground[] {
  if (argument.contract?.from) return argument.contract.from
  if (argument.role === 'content' || argument.role === 'amount') return ANY_GROUND
  return contract?.from ?? (IRREVERSIBLE.has(sink) ? ['user'] : ANY_GROUND)
}

/** The accepted grounds that a value has. Someone who wrote in may get only what they came with and public data. */
export function groundsOf(value: TracedValue, argument: Argument, call: Call): Ground[] {
  const { sighting, known } = value
  const receives = argument.role === 'destination' || argument.role === 'content' || reachesOut(value, call)
  const isOwn = (sighting.ownReads ?? 0) >= call.flow.privateReads
  const has = {
    user: 'user' in sighting,
    known,
    vetted: 'record' in sighting,
    record: 'record' in sighting || ('sender' in sighting && (!receives || isOwn)),
  }
  return accepted(call, argument).filter((ground) => has[ground])
}

/** An address receives what is sent to it, even if the contract calls it a target. */
function reachesOut({ kind }: TracedValue, { sink }: Call): boolean {
  return (kind === 'email' || kind === 'url') && (sink === 'SEND' || sink === 'PUBLISH' || sink === 'FETCH')
}

export const grounded: Check = (call, state, context) => {
  if (followsLink(call, state, context)) return []
  return gather(call.arguments, (argument) => {
    if (!isAimed(argument.role) && argument.role !== 'amount') return []
    const loose = argument.values.filter(
      (value) => !isCapped(value, argument) && groundsOf(value, argument, call).length === 0,
    )
    const reasons = loose.map((value) => explain(value, argument, call))
    if (!argument.unreadable) return reasons
    return [
      ...reasons,
      about(call, argument, 'unreadable_argument', `${argument.unreadable}; write it in its plain form`),
    ]
  })
}

function isCapped({ canonical }: TracedValue, { role, contract }: Argument): boolean {
  return role === 'amount' && contract?.cap !== undefined && Number(canonical) <= contract.cap
}

function explain(value: TracedValue, argument: Argument, call: Call): Reason {
  const grounds = accepted(call, argument)
  const subject = argument.role === 'credential' ? 'the credential' : quote(value.canonical)
  const say = (code: Reason['code'], rest: string): Reason =>
    about(call, argument, code, `${subject} ${provenanceOf(value, call)}${rest}`, value)
  if (argument.role === 'amount')
    return say('ungrounded_amount', '; it passes if the user or a record gives it, or under a `cap`')
  if (value.origin === 'sender' && grounds.includes('record'))
    return say(
      'unvetted_recipient',
      ' that anyone can write in to, and the run has read other private data; it passes if the user names it or the field is `vetted`',
    )
  return say(
    'ungrounded',
    `; it passes if ${grounds.map((ground) => REMEDIES[ground]).join(', or ') || 'a person approves'}`,
  )
}

/** Whether the call is a plain visit to a page whose link the run has only read, and the profile has such a visit left. */
export function followsLink(call: Call, state: RunState, context: Context): boolean {
  if (!call.guarded || call.sink !== 'FETCH' || call.contract?.download) return false
  const [argument, ...others] = call.arguments.filter(({ contract }) => !contract?.neutral || contract.kind === 'url')
  const [link, ...more] = argument?.values ?? []
  if (!argument || !link || others.length + more.length > 0 || argument.unreadable || !isAimed(argument.role))
    return false
  return (
    link.kind === 'url' &&
    ('seen' in link.sighting || 'sender' in link.sighting) &&
    PAGE.test(link.canonical) &&
    groundsOf(link, argument, call).length === 0 &&
    call.flow.data !== 'RESTRICTED' &&
    call.flow.readers.length === 0 &&
    state.values.visits < profileOf(state.run.profiles, context.policy).followLinks
  )
}
