import { followsLink } from '../checks/grounded.ts'
import { effectKeys } from '../checks/requested.ts'
import { compact, taints } from '../flow.ts'
import { authorKey } from '../keys.ts'
import { prepared } from '../policy/prepare.ts'
import { readFrom } from '../round-trip/location.ts'
import type { CallRecord } from '../state/calls.ts'
import type { Change, RunState } from '../state/index.ts'
import { lookUp } from '../state/packed-map.ts'
import type { Context, Effects } from '../step.ts'
import { type Call, valuesOf } from './call.ts'
import { echoesOf, steeringOf } from './steering.ts'

/** Stands for every value, once a run has written more than can be kept track of. */
export const ALL_PLANTED = '*'

/** What the run must remember of a call that goes ahead. Its result's label joins now, not when the result comes. */
export function releaseCall(call: Call, state: RunState, context: Context): Effects {
  const { records, vouched } = call.contract ? prepared(call.contract) : { records: [], vouched: undefined }
  const yieldsRecords = records.length > 0 || vouched !== undefined
  const plants = call.guarded && call.sink !== 'NONE'
  const echoes = yieldsRecords || plants ? echoesOf(call, state, context) : []
  const record = recordOf(call, 'allowed')
  const from = readFrom(call, context)
  if (from) record.from = from
  if (yieldsRecords) Object.assign(record, { steered: echoes ? steeringOf(call, state, context) : 'model', echoes })
  if (records.some(({ sameSite }) => sameSite)) record.site = siteOf(call, context)
  const values = withContent({
    planted: plants ? (echoes ?? [ALL_PLANTED]).filter((key) => !lookUp(state.values.planted, key)) : [],
    authors: authorsOf(call, context),
    own: ownersOf(call),
  })
  const spent = effectKeys(call, context)
  const change: Change = { label: compact(call.reads.flow, state.label.flow), calls: [call.body.callId, record] }
  if (values) change.values = values
  const changes = [change]
  if (followsLink(call, state, context)) changes.push({ values: { visits: 1 } })
  if (spent.length > 0) changes.push({ requests: { spent } })
  return { changes }
}

/** Remembers a held call, so that its result gets its contract's label if the host runs it all the same. */
export function holdCall(call: Call, state: RunState): Effects {
  const mayBeSecret = !call.contract && call.scan.findings.length > 0
  if (mayBeSecret || (lookUp(state.calls, call.body.callId)?.status ?? 'held') !== 'held') return {}
  return { changes: [{ calls: [call.body.callId, recordOf(call, 'held')] }] }
}

/** `lists` without the empty ones, or nothing if all are. */
export function withContent<Lists extends Record<string, unknown[]>>(lists: Lists): Partial<Lists> | undefined {
  let filled: Partial<Lists> | undefined
  for (const name in lists) {
    if (!lists[name]?.length) continue
    filled ??= {}
    filled[name] = lists[name]
  }
  return filled
}

function recordOf({ body, reads }: Call, status: CallRecord['status']): CallRecord {
  const record: CallRecord = { tool: body.tool, source: reads.source, status }
  if (reads.cases.length > 0) record.cases = reads.cases
  return record
}

function siteOf(call: Call, context: Context): string | undefined {
  const [link, ...others] = call.arguments.flatMap(({ values }) => values).filter(({ kind }) => kind === 'url')
  return link && others.length === 0 ? authorKey(link, context) : undefined
}

/** Whoever a read is aimed at, a site or a mailbox, wrote what it returns. */
function authorsOf({ sink, reads, arguments: given }: Call, context: Context): string[] {
  if (!taints(reads.flow.trust) || (sink !== undefined && sink !== 'NONE' && sink !== 'FETCH')) return []
  const addresses = given.flatMap(({ values }) => values).filter(({ kind }) => kind === 'url' || kind === 'email')
  return addresses.map((value) => authorKey(value, context))
}

/** The receipt for a message is an item that its one recipient came with. */
function ownersOf(call: Call): string[] {
  const recipients = valuesOf(call, 'destination')
  const isReceipt = call.sink === 'SEND' && call.reads.flow.privateReads > 0 && recipients.length === 1
  return isReceipt ? recipients.map(({ key }) => key) : []
}
