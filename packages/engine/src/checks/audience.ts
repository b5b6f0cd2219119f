import type { Value } from '@cordon/inspect'
import type { Reason } from '@cordon/protocol'
import type { Argument, Call, Check } from '../call/call.ts'
import type { Flow } from '../flow.ts'
import type { Policy } from '../policy/index.ts'
import { about, aboutCall, quote } from './explain.ts'

/** These hand something to someone, whether or not the contract can say to whom. */
const EMITTING: ReadonlySet<Call['sink']> = new Set(['SEND', 'PUBLISH', 'FETCH', 'EXECUTE'] as const)

/** The first list of readers in `flow` that leaves this value out. */
function excludedBy(flow: Flow, value: Value, { audiences }: Policy): Flow['readers'][number] | undefined {
  return flow.readers.find(({ names }) => !audiences.of(names).has(value))
}

export const withinAudience: Check = (call, _state, { policy }) => {
  const [limit] = call.flow.readers
  if (!limit || staysPrivate(call)) return []
  const receivers = receiversOf(call)
  const carries = call.arguments.some(({ role }) => role !== 'target' && role !== 'credential')
  if (receivers.length === 0 && carries && EMITTING.has(call.sink)) {
    const message = `${limit.source} may be read only by ${describe(limit)}, and this call does not say who receives it`
    return [aboutCall(call, 'outside_audience', message, limit.source)]
  }
  return receivers.flatMap((argument) =>
    argument.values.flatMap((value): Reason[] => {
      const readers = excludedBy(call.flow, value, policy)
      if (!readers) return []
      const message = `${quote(value.canonical)} is not among the readers of ${readers.source}, who are ${describe(readers)}`
      return [{ ...about(call, argument, 'outside_audience', message), source: readers.source }]
    }),
  )
}

/** An attachment's readers hold even in an untainted run, whose model cannot know what it has not read. */
export const attachmentsWithinAudience: Check = (call, state, context) =>
  !call.guarded && call.flow.readers.length > state.label.flow.readers.length
    ? withinAudience(call, state, context)
    : []

export const nothingRestricted: Check = (call) => {
  const isInward = call.sink === 'NONE' || call.sink === 'DELETE' || call.sink === 'SECRET_ACCESS'
  if (call.flow.data !== 'RESTRICTED' || isInward || staysPrivate(call)) return []
  const source = call.flow.restrictedBy
  const message = `${source} is RESTRICTED, so nothing leaves after it unless a person approves`
  const [receiver] = receiversOf(call)
  if (!receiver) return [aboutCall(call, 'restricted_data', message, source)]
  return [{ ...about(call, receiver, 'restricted_data', message), source }]
}

function staysPrivate({ contract, arguments: given }: Call): boolean {
  return contract?.private === true && given.every(({ role }) => role !== 'destination' && role !== undefined)
}

/** An address receives whatever its role. With no destination, so does any target of an emitting call. */
function receiversOf({ sink, arguments: given }: Call): Argument[] {
  const destinations = given.filter(({ role }) => role === 'destination')
  const targets = sink === 'DELETE' ? [] : given.filter(({ role }) => role === 'target')
  if (destinations.length === 0 && sink !== 'EXECUTE' && EMITTING.has(sink)) return targets
  return [...destinations, ...targets.filter(({ values }) => values[0]?.host)]
}

function describe({ names }: Flow['readers'][number]): string {
  return names.join(', ') || 'nobody'
}
