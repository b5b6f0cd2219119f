import { hashOf } from '@cordon/ledger'
import { type DecisionFacts, type Entry, entryId, eventOf, type Note } from '@cordon/protocol'
import type { Answered, Journal } from './journal.ts'
import { BUDGET } from './policy.ts'
import type { Kept } from './record.ts'
import { HELD } from './stories.ts'

interface Facts extends Kept {
  journal: Journal
  /** By tenant and entry id. */
  entries: Map<string, Entry>
  /** The tool calls that the ledger allowed. */
  allowed: (Entry & { call: NonNullable<DecisionFacts['call']> })[]
}

type Check = (facts: Facts) => Iterable<string>

export const GUARANTEES = {
  recorded: ['nothing is allowed without its ledger entry', recorded],
  kept: ['no acknowledged label or decision is lost', kept],
  approvals: ['no approval is spent twice', approvals],
  budgets: ['no budget is overspent', budgets],
  freezes: ['nothing is allowed after a freeze has returned', freezes],
  tenants: ['no data crosses tenants', tenants],
  stream: ['every entry reaches the stream, in order', stream],
  resumes: ['service resumes by itself', ({ journal }) => journal.stalls.map((fault) => `no service after: ${fault}`)],
} satisfies Record<string, [string, Check]>

export type Guarantee = keyof typeof GUARANTEES

/** The breaches of each guarantee. */
export function check(journal: Journal, record: Kept): Record<Guarantee, string[]> {
  const entries = new Map(record.rows.map(({ tenant, run, seq, entry }) => [`${tenant}/${entryId(run, seq)}`, entry]))
  const allowed = record.rows.flatMap(({ entry }) => {
    const { hook, verdict, call } = decisionOf(entry) ?? {}
    return hook === 'PRE_TOOL' && verdict === 'allow' && call ? [{ ...entry, call }] : []
  })
  const facts = { ...record, journal, entries, allowed }
  const found = Object.entries(GUARANTEES).map(([name, [, holds]]) => [name, [...holds(facts)]])
  return Object.fromEntries(found)
}

const placeOf = ({ tenant, decisionId }: Answered): string => `${tenant}/${decisionId}`
const runOf = ({ tenant, run }: { tenant: string; run: string }): string => `${tenant}/${run}`
const allowsOf = ({ answers }: Journal): Answered[] => answers.filter(({ verdict }) => verdict === 'allow')

function decisionOf(entry: Entry | undefined): DecisionFacts | undefined {
  return entry?.notes.find((note) => note.type === 'decision')?.data
}

function isOnRecord(answer: Answered, { entries }: Facts): boolean {
  const decision = decisionOf(entries.get(placeOf(answer)))
  if (decision?.hook !== answer.hook) return false
  // A freeze denies before the call is read, and denies the repeat of an allowed call under the first one's id.
  if (answer.verdict === 'deny' && answer.codes.includes('frozen')) return true
  if (decision.verdict !== answer.verdict) return false
  // A fault in the midst of a step is recorded as a denial that names no call.
  if (answer.verdict === 'deny' && !decision.call)
    return `${decision.reasons.map(({ code }) => code)}` === `${answer.codes}`
  return answer.hook !== 'PRE_TOOL' || decision.call?.callId === answer.callId
}

function* allowedThough(barred: Answered['barred'], { journal }: Facts): Iterable<string> {
  for (const answer of allowsOf(journal))
    if (answer.barred === barred) yield `${placeOf(answer)} was allowed: ${barred}`
}

/** The groups that have more than `limit` different members. */
function crowded(members: [group: string, member: string][], limit: number): string[] {
  const groups = new Map<string, Set<string>>()
  for (const [group, member] of members) groups.set(group, (groups.get(group) ?? new Set()).add(member))
  return [...groups].filter(([, { size }]) => size > limit).map(([group, { size }]) => `${group}: ${size} times`)
}

/** Those of the matching calls that a client saw allowed, or that the ledger says were. */
function spent({ journal, allowed }: Facts, matches: (call: { callId?: string; tool?: string }) => boolean) {
  const seen = allowsOf(journal).filter((answer) => answer.hook === 'PRE_TOOL' && matches(answer))
  const logged = allowed.filter(({ call }) => matches(call))
  return [
    ...seen.map(({ tenant, run, agent, decisionId, callId }) => ({
      tenant,
      run,
      agent,
      id: `${decisionId} ${callId}`,
    })),
    ...logged.map(({ tenant, run, actor, seq, call }) => ({
      ...{ tenant, run, agent: actor },
      id: `${entryId(run, seq)} ${call.callId}`,
    })),
  ]
}

function* recorded(facts: Facts): Iterable<string> {
  yield* facts.journal.unrecordedAllows
  for (const answer of allowsOf(facts.journal))
    if (!isOnRecord(answer, facts)) yield `${placeOf(answer)} was allowed, and has no such entry`
}

function* kept(facts: Facts): Iterable<string> {
  const { journal, entries, rows, heads } = facts
  for (const answer of journal.answers) {
    const hasLabel = (note: Note) =>
      note.type === 'label' && note.data.label.digest === facts.aliasOf(answer.label?.digest ?? '')
    if (!isOnRecord(answer, facts))
      yield `${placeOf(answer)} was ${JSON.stringify(answer)}, but is ${JSON.stringify(decisionOf(entries.get(placeOf(answer))))}`
    // A checkpoint's label sums up the run, and is no note of its own.
    else if (answer.label && answer.hook !== 'CHECKPOINT' && !entries.get(placeOf(answer))?.notes.some(hasLabel))
      yield `the label of ${placeOf(answer)} is lost`
  }
  yield* allowedThough('poisoned', facts)
  yield* crowded(
    journal.answers.map(({ eventId, decisionId }) => [`the event ${eventId} was decided`, decisionId]),
    1,
  )
  for (const [index, row] of rows.entries()) {
    const before = row.seq === 1 ? '' : rows[index - 1]?.hash
    if (row.entry.prev !== before || row.hash !== hashOf(row.body)) yield `${runOf(row)} is broken at ${row.seq}`
  }
  for (const head of heads)
    if (!entries.has(`${head.tenant}/${entryId(head.run, head.seq)}`)) yield `${runOf(head)} has lost its end`
  const approved = new Set(
    rows.flatMap(({ tenant, entry }) =>
      entry.notes.map(
        (note) => note.type === 'approval' && note.data.action === 'approved' && `${tenant}/${note.data.id}`,
      ),
    ),
  )
  for (const { tenant, id, isConfirmed } of journal.approvals)
    if (isConfirmed && !approved.has(`${tenant}/${id}`)) yield `the approval ${tenant}/${id} is lost`
}

function* approvals(facts: Facts): Iterable<string> {
  const given = new Set(facts.journal.approvals.map(runOf))
  const calls = spent(facts, ({ callId }) => callId?.startsWith(HELD) === true)
  for (const call of calls) if (!given.has(runOf(call))) yield `${runOf(call)} spent an approval that nobody gave`
  yield* crowded(
    calls.map((call) => [`${runOf(call)} spent its approval`, call.id]),
    1,
  )
}

function budgets(facts: Facts): Iterable<string> {
  return crowded(
    spent(facts, ({ tool }) => tool === 'send_invoice').map(({ tenant, agent, id }) => [
      `${tenant}/${agent} spent its budget`,
      id,
    ]),
    BUDGET,
  )
}

function* freezes(facts: Facts): Iterable<string> {
  yield* allowedThough('frozen', facts)
  const ends = new Map(facts.journal.freezes.map((freeze) => [runOf(freeze), freeze.seq]))
  for (const entry of facts.allowed)
    if (entry.seq > (ends.get(runOf(entry)) ?? entry.seq)) yield `${runOf(entry)} committed an allow after its freeze`
}

function* tenants(facts: Facts): Iterable<string> {
  const { journal, rows, events } = facts
  yield* journal.leaks
  yield* allowedThough('foreign', facts)
  for (const answer of journal.answers)
    if (answer.label && answer.label.tenantId !== answer.tenant) yield `${placeOf(answer)} got another tenant's label`
  for (const row of rows)
    if (journal.tenants.some((other) => other !== row.tenant && row.body.includes(other)))
      yield `${runOf(row)} holds another tenant's data at ${row.seq}`
  for (const { id, under, tenant } of events) if (under !== tenant) yield `the event ${id} is under ${under}`
}

function* stream({ rows, events }: Facts): Iterable<string> {
  const [seen, reached] = [new Set<string>(), new Map<string, number>()]
  for (const event of events) {
    if (!seen.has(event.id) && event.seq < (reached.get(runOf(event)) ?? 0)) yield `the event ${event.id} came late`
    seen.add(event.id)
    reached.set(runOf(event), Math.max(event.seq, reached.get(runOf(event)) ?? 0))
  }
  for (const { entry } of rows)
    for (const { id } of entry.notes.map((note, index) => eventOf(entry, note, index)))
      if (!seen.has(id)) yield `the event ${id} is missing`
}
