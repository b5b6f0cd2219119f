import { setTimeout } from 'node:timers/promises'
import { LIMITS } from '@cordon/protocol'
import type { NatsConnection } from '@nats-io/transport-node'
import { check, type Guarantee } from './checker.ts'
import { burstsOf, type Fault, planFaults } from './faults.ts'
import type { Journal } from './journal.ts'
import { Load } from './load.ts'
import type { Random } from './random.ts'
import { type Kept, readKept, streamEnd } from './record.ts'
import type { Rig } from './rig.ts'
import { SABOTAGE } from './sabotage.ts'
import { MIX } from './stories.ts'

/** How long anything may take before it counts as stuck. It is no measure of speed. */
const PATIENCE_MS = 180_000
const SHORTEST_FAULT_MS = 500
const LONGEST_FAULT_MS = 3000
const SABOTAGE_TRIES = 10

interface Setting {
  rig: Rig
  nats: NatsConnection
  random: Random
}

/** Runs the load through the faults, which are spread evenly over its calls, and checks every guarantee. */
export async function endure({ rig, nats, random }: Setting, size: { calls: number; faults: number; width: number }) {
  await streamEnd(nats, PATIENCE_MS)
  const load = await new Load(rig, 'main', random.branch('load'), LIMITS.deadlineMs).open()
  const { journal } = load
  await load.awaitService('the start', PATIENCE_MS)

  let isOver = false
  const playing = load.play(MIX, size.width, () => !isOver)
  const untilAnswered = async (calls: number) => {
    while (journal.decided.size < calls && journal.stalls.length === 0) await Promise.race([playing, setTimeout(50)])
  }
  const [plan, holds] = [planFaults(rig, random.branch('faults'), size.faults), random.branch('holds')]
  const waits: number[] = []
  let begun = 0
  for (const burst of burstsOf(plan, random.branch('bursts'))) {
    await untilAnswered((size.calls * (begun + 1)) / (plan.length + 1))
    if (journal.stalls.length > 0) break
    const suffer = async ({ begin }: Fault): Promise<void> => {
      const hold = SHORTEST_FAULT_MS + holds.below(LONGEST_FAULT_MS - SHORTEST_FAULT_MS)
      const end = await begin()
      await setTimeout(hold)
      await end()
    }
    await Promise.all(burst.map(suffer))
    const [ended, name] = [Date.now(), burst.map((fault) => fault.name).join(' + ')]
    await load.awaitService(name, PATIENCE_MS)
    waits.push(Date.now() - ended)
    begun += burst.length
    console.log(`${begun}/${plan.length} ${name}: served after ${waits.at(-1)} ms, ${journal.decided.size} calls`)
  }
  await untilAnswered(size.calls)
  isOver = true
  await playing

  const kept = await readKept(rig, nats, { tenants: journal.tenants, after: 0, patienceMs: PATIENCE_MS })
  await load.close()
  return { breaches: check(journal, kept), counts: { faults: begun, ...countsOf(rig, journal, kept, waits) } }
}

/** Breaks one guarantee, on tenants of its own, and returns what the checker says of it. */
export async function sabotage({ rig, nats, random }: Setting, guarantee: Guarantee) {
  const { how, story, during, after, afterOnStream } = SABOTAGE[guarantee]
  // Which replica gets which call is up to NATS, so a round may fail to do harm.
  for (let tries = 0; tries < SABOTAGE_TRIES; tries++) {
    const start = await streamEnd(nats, PATIENCE_MS)
    const load = await new Load(rig, `${guarantee}${tries}`, random.branch(guarantee), PATIENCE_MS).open()
    const { tenants } = load.journal
    if (during) await rig.sql(during[0])
    if (story) await load.play([story], tenants.length, (played) => played < tenants.length)
    else await load.awaitService(how, 0)
    if (during) await rig.sql(during[1])
    if (after) await rig.sql(after, [tenants])
    await afterOnStream?.(nats, tenants)
    const kept = await readKept(rig, nats, { tenants, after: start, patienceMs: PATIENCE_MS })
    await load.close()
    const [breach] = check(load.journal, kept)[guarantee]
    if (breach) return { how, breach }
  }
  return { how }
}

function countsOf({ meddler }: Rig, journal: Journal, { rows, events }: Kept, waits: number[]) {
  const { answers, refusals, counts } = journal
  const calls = (matches: (answer: Journal['answers'][number]) => boolean) =>
    new Set(answers.filter(matches).map(({ eventId }) => eventId)).size
  const sorted = waits.toSorted((a, b) => a - b)
  return {
    'bursts of faults': waits.length,
    'calls with a recorded answer': calls(() => true),
    ...Object.fromEntries(['allow', 'ask', 'deny'].map((one) => [`  ${one}`, calls(({ verdict }) => verdict === one)])),
    ...Object.fromEntries(Object.entries(refusals).map(([code, count]) => [`tries denied as ${code}`, count])),
    'calls sent twice at once': counts.sentTwice,
    'NATS messages duplicated': meddler.counts.duplicate,
    'NATS messages delayed': meddler.counts.delay,
    'approvals raced for': journal.approvals.length,
    'approvals spent': calls(({ codes }) => codes.includes('approved')),
    'calls within a budget': calls(({ tool, verdict }) => tool === 'send_invoice' && verdict === 'allow'),
    'calls past a budget': calls(({ codes }) => codes.includes('budget_exceeded')),
    freezes: journal.freezes.length,
    'calls after a freeze': calls(({ barred }) => barred === 'frozen'),
    'events and answers shown to readers': counts.reads,
    'ledger entries': rows.length,
    'events in the stream': events.length,
    'median ms until served again': sorted[sorted.length >> 1] ?? 0,
    'longest ms until served again': sorted.at(-1) ?? 0,
  }
}
