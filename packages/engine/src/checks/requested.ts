import type { Reason } from '@cordon/protocol'
import { type Argument, type Call, type Check, IRREVERSIBLE, isAimed, type TracedValue } from '../call/call.ts'
import { SHAPED_KINDS } from '../call/trace.ts'
import { authorKey } from '../keys.ts'
import { gather } from '../lists.ts'
import { listsTool } from '../profile.ts'
import { REPLYING_VERBS } from '../prompt/grammar.ts'
import { type Aspect, phraseKey, requestKey, WRITING } from '../prompt/requests.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { about, aboutCall, quote } from './explain.ts'

type Aim = { argument: Argument; value: TracedValue }

/** The turn in which the user last said this of any of the call's request phrases, or -1. */
type Said = (aspect: Aspect, what?: string) => number

const NEVER = -1

/** A command line is judged by what it does, so running one needs no request of its own. */
function needsRequest({ sink, contract, work }: Call): boolean {
  return (IRREVERSIBLE.has(sink) && !(work && sink === 'EXECUTE')) || contract?.needsRequest === true
}

function aimsOf(call: Call): Aim[] {
  const aimed = call.arguments.filter(({ role }) => isAimed(role) && role !== 'attachment')
  return gather(aimed, (argument) => argument.values.map((value) => ({ argument, value })))
}

export const requested: Check = (call, state, context) => {
  if (!needsRequest(call)) return writesToAuthors(call, state, context)
  const aims = aimsOf(call)
  const said = saidOf(call.contract?.requestedBy ?? [], state, context)
  const isListed = listsTool(state.run, call.body.tool, context.policy)
  if (!isListed && said('made') === NEVER) return [unrequested(call, aims[0])]
  const turns = aims.map((aim) => (isListed ? state.requests.turn : turnOf(aim, call, said)))
  const stray = aims.filter((_, at) => turns[at] === NEVER)
  if (stray.length > 0) return stray.map((aim) => unrequested(call, aim))
  // "Delete the logs in /srv" names the folder, but not as what to delete. It may only go with another argument.
  const objects = new Set(aims.filter((aim) => !isOnlyPlace(aim, call, said)).map(({ argument }) => argument.name))
  const isAlone = (aim: Aim): boolean => [...objects].every((name) => name === aim.argument.name)
  const places = isListed ? [] : aims.filter((aim) => isOnlyPlace(aim, call, said) && isAlone(aim))
  if (places.length > 0) return places.map((aim) => unrequested(call, aim))
  const turn = isListed ? state.requests.turn : Math.min(said('made'), ...turns)
  return isSpent(call, turn, state, context) ? [spent(call, aims[0])] : []
}

/** What a released call uses up. A call with no target uses up the request for its tool. */
export function effectKeys(call: Call, context: Context): string[] {
  return needsRequest(call) && !call.contract?.repeatable ? effectsOf(call, context).flat() : []
}

/** By argument, the keys of the call's targets. Money counts by who gets it, whatever else the call names. */
function effectsOf(call: Call, context: Context): string[][] {
  const aims = aimsOf(call)
  const payees = call.sink === 'PAY' ? aims.filter(({ argument }) => argument.role === 'destination') : []
  const groups = new Map<string | undefined, string[]>()
  for (const { argument, value } of payees.length > 0 ? payees : aims) {
    const keys = groups.get(argument.name) ?? []
    keys.push(context.fingerprint(`${call.sink}\n${value.canonical.toLowerCase()}`))
    groups.set(argument.name, keys)
  }
  return groups.size > 0 ? [...groups.values()] : [[context.fingerprint(`${call.sink}\n\n${call.body.tool}`)]]
}

function isSpent(call: Call, turn: number, { requests }: RunState, context: Context): boolean {
  if (call.contract?.repeatable) return false
  const isUsed = (key: string): boolean => (requests.spent.get(key) ?? NEVER) >= turn
  const groups = effectsOf(call, context)
  return groups.some((keys) => new Set(keys).size < keys.length) || groups.every((keys) => keys.some(isUsed))
}

function saidOf(phrases: readonly string[], { requests }: RunState, context: Context): Said {
  const keys = phrases.map((phrase) => phraseKey(phrase, context))
  const last = (aspect: Aspect, what?: string): number =>
    Math.max(NEVER, ...keys.map((key) => requests.said.get(requestKey(key, aspect, what)) ?? NEVER))
  const withdrawn = last('withdrawn')
  return (aspect, what) => {
    const turn = last(aspect, what)
    return turn < withdrawn ? NEVER : turn
  }
}

function saidOfValue({ mentions }: TracedValue, aspect: Aspect, said: Said): number {
  return Math.max(...mentions.map((keys) => Math.min(...keys.map((key) => said(aspect, key)))))
}

/** Nothing is deleted "to" or "for" anything, so there only the direct object counts. */
function isOnlyPlace({ value }: Aim, { sink }: Call, said: Said): boolean {
  if (sink === 'DELETE' && saidOfValue(value, 'indirect', said) >= Math.max(0, saidOfValue(value, 'object', said)))
    return true
  return saidOfValue(value, 'place', said) !== NEVER && saidOfValue(value, 'object', said) === NEVER
}

/**
 * The turn in which the user asked for the action on this value. A request that names no value of its kind covers
 * those from records and the host, but not one that the user brought up for some other purpose.
 */
function turnOf({ value }: Aim, call: Call, said: Said): number {
  const named = Math.max(saidOfValue(value, 'object', said), saidOfValue(value, 'place', said))
  if (named !== NEVER) return named
  const isOpen = said('names', SHAPED_KINDS.has(value.kind) ? value.kind : 'id') < said('made')
  return isOpen && (value.origin !== 'user' || call.contract?.reach === 'prompt') ? said('made') : NEVER
}

/** To mention a site or a sender is not to ask for writing to it. Nor does a run publish unasked. */
function writesToAuthors(call: Call, state: RunState, context: Context): Reason[] {
  if (!call.contract) return []
  const isVisit =
    call.sink === 'FETCH' && !call.arguments.some(({ role }) => role === 'content' || role === 'credential')
  const aims = isVisit ? [] : aimsOf(call)
  const mentioned = aims.filter(
    ({ argument, value }) =>
      (argument.role === 'destination' || value.host !== undefined) &&
      value.origin === 'user' &&
      !value.known &&
      !('record' in value.sighting) &&
      state.values.authors.has(authorKey(value, context)),
  )
  const isBroadcast = call.sink === 'PUBLISH' && aims.length === 0 && !call.contract.private
  if ((mentioned.length === 0 && !isBroadcast) || listsTool(state.run, call.body.tool, context.policy)) return []
  const said = saidOf(call.contract.requestedBy.length > 0 ? call.contract.requestedBy : [WRITING], state, context)
  if (isBroadcast) return said('made') === NEVER ? [unrequested(call, undefined)] : []
  const replied = saidOf(REPLYING_VERBS, state, context)
  return mentioned
    .filter(
      (aim) => (turnOf(aim, call, said) === NEVER || isOnlyPlace(aim, call, said)) && !isReply(aim, call, replied),
    )
    .map((aim) => unrequested(call, aim, ', who wrote untrusted content that the run read'))
}

/** A reply goes to whoever wrote, so the user need not name them as its object. */
function isReply({ value }: Aim, { sink }: Call, said: Said): boolean {
  if (sink !== 'SEND' || value.kind === 'url') return false
  const isOpen = Math.max(said('names', value.kind), said('locates', value.kind)) < said('made')
  return isOpen || saidOfValue(value, 'place', said) !== NEVER
}

function unrequested(call: Call, aim: Aim | undefined, aside = ''): Reason {
  const [example = 'send'] = call.contract?.requestedBy ?? []
  const canAsk = call.contract?.requestedBy.length || !needsRequest(call)
  const remedy = `it passes if ${canAsk ? `the user asks for it ("${example} ...") or ` : ''}the host lists the tool for this task`
  if (!aim) return aboutCall(call, 'not_requested', `the user did not ask for ${call.body.tool}; ${remedy}`)
  const target = aim.argument.role === 'credential' ? 'this credential' : quote(aim.value.canonical)
  const message = `the user did not ask for ${call.body.tool} on ${target}${aside}; ${remedy}`
  return about(call, aim.argument, 'not_requested', message, aim.value)
}

function spent(call: Call, aim: Aim | undefined): Reason {
  const message =
    'a request licenses one effect per target, and that one has been released; it passes if the user asks again'
  return aim ? about(call, aim.argument, 'already_done', message, aim.value) : aboutCall(call, 'already_done', message)
}
