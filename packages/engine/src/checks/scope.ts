import type { Reason } from '@cordon/protocol'
import { isPinned, serverOf } from '@cordon/protocol'
import { type Check, declaredIn } from '../call/call.ts'
import { containment } from '../controls.ts'
import { gather } from '../lists.ts'
import { allowsTool } from '../profile.ts'
import { blockedAmong, blockedSource } from '../sources/blocks.ts'
import { lookUp } from '../state/packed-map.ts'
import { about, aboutCall } from './explain.ts'

export const unusedCallId: Check = ({ body }, state) =>
  (lookUp(state.calls, body.callId)?.status ?? 'held') === 'held'
    ? []
    : [
        {
          code: 'duplicate_call',
          message: 'this call id was allowed before; a new call needs a new id',
          path: 'callId',
        },
      ]

export const notRefused: Check = ({ body: { refused } }) =>
  refused === undefined ? [] : [{ code: 'refused_by_caller', message: refused }]

export const notContained: Check = (call, state, context) => {
  const { contained, pins } = context.controls
  const { tool } = call.body
  const server = pins.get(tool)?.server ?? serverOf(tool)
  const destinations = contained.destination?.size ? call.arguments : []
  return [
    containment(context, 'tool', [tool]),
    containment(context, 'server', server === undefined ? [] : [server]),
    blockedAmong([call.reads.source, ...call.reads.pages, `tool:${tool}`], context) ??
      (call.sink === 'NONE' ? undefined : blockedSource(state, context)),
    ...destinations.map(({ path, values }) => {
      const reason = containment(context, 'destination', values.flatMap(namesOf))
      return reason && { ...reason, path }
    }),
  ].filter((reason) => reason !== undefined)
}

/** A value, its host, and every domain above that. */
export function namesOf({ canonical, host }: { canonical: string; host?: string }): string[] {
  const labels = host?.split('.') ?? []
  return [canonical, ...labels.map((_, at) => labels.slice(at).join('.'))]
}

export const boundArguments: Check = (call, { run }, context) => {
  const print = (value: string): string => context.fingerprint(`bound\n${value}`)
  return gather(declaredIn(call), ([name, { bound }]): Reason[] => {
    if (bound === undefined) return []
    const own = new Map([
      ['tenant', context.tenant],
      ['agent', context.agent],
      ['user', run.user],
    ])
    const plain = own.get(bound)
    const wanted = plain === undefined ? run.bound.get(bound) : print(plain)
    const given = call.arguments.filter((argument) => argument.name === name)
    const wrong = given.find(({ raw }) => typeof raw === 'object' || print(String(raw)) !== wanted)
    if (given.length > 0 && !wrong) return []
    const problem = wanted ? `must be the ${bound} that the host bound this run to` : `the host has bound no ${bound}`
    return [about(call, wrong ?? { path: name }, bound === 'tenant' ? 'cross_tenant' : 'bound_argument', problem)]
  })
}

export const toolInProfile: Check = ({ body }, { run }, { policy }) =>
  allowsTool(run, body.tool, policy)
    ? []
    : [
        {
          code: 'tool_not_allowed',
          message: `${body.tool} is not among this task's tools; list it in the profile`,
          path: 'tool',
        },
      ]

export const pinnedTool: Check = ({ body }, _state, { controls }) => {
  if (isPinned(controls.pins, body.tool, body.pin)) return []
  const message = `this definition of ${body.tool}, or of its server, is not approved; review it with \`cordon pins\``
  return [{ code: 'tool_unpinned', message, path: 'pin' }]
}

export const permittedSink: Check = (call) => {
  const { sink, flow } = call
  // A tool with no contract could be any sink.
  const source = sink ? flow.forbidden[sink] : Object.values(flow.forbidden)[0]
  if (source === undefined) return []
  const message = `what came from ${source} may not go to ${sink ? `a ${sink} sink` : 'a tool with no contract'}; use a run that has not read it`
  return [aboutCall(call, 'forbidden_sink', message, source)]
}

export const sandboxed: Check = ({ contract, sink, body, work }, _state, { policy }) =>
  (contract?.sandbox || (sink === 'EXECUTE' && policy.document.sandbox)) && (!body.sandboxed || work?.leaves)
    ? [
        {
          code: 'sandbox_required',
          message: `the host must run ${body.tool} in a sandbox, and say so`,
          path: 'sandboxed',
        },
      ]
    : []
