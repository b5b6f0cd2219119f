import type { Tx } from '@cordon/ledger'
import { getMetrics, getPulse, type MetricRange, type Metrics } from '@cordon/protocol'
import { type Fabric, type Running, serveOperation, together } from '@cordon/runtime'
import { sql } from 'kysely'
import type { Follower } from '../projection/follower.ts'
import { isoTime, own } from '../tables.ts'
import { figuresOf, type IncidentTotals } from './figures.ts'
import { ALL_TIME, DAY_MS, HOUR_MS } from './store.ts'
import { MINUTE_MS } from './tally.ts'

const RANKED = 10
const SERIES = ['allowed', 'held', 'denied', 'runs', 'incidents'] as const
const RANGES: Record<MetricRange, { stepMs: number; steps: number }> = {
  '1h': { stepMs: MINUTE_MS, steps: 60 },
  '24h': { stepMs: HOUR_MS, steps: 24 },
  '7d': { stepMs: 6 * HOUR_MS, steps: 28 },
  '30d': { stepMs: DAY_MS, steps: 30 },
}

export function serveMetrics(fabric: Fabric, follower: Follower): Running {
  const { db } = fabric
  return together(
    serveOperation(fabric, getMetrics, async ({ range }, { tenant }) => {
      await follower.catchUp(tenant)
      return db.tenant(tenant, (tx) => readMetrics(tx, tenant, range))
    }),
    serveOperation(fabric, getPulse, async (_input, { tenant }) => {
      const rows = await db.tenant(tenant, (tx) => readCounters(tx, tenant, ALL_TIME, 0))
      return { counts: Object.fromEntries(rows.map(({ name, amount }) => [name.replace('event:', ''), amount])) }
    }),
  )
}

function readCounters(
  tx: Tx,
  tenant: string,
  step: number,
  from: number,
): Promise<{ at: number; name: string; amount: number }[]> {
  const query = own(tx).selectFrom('counters').select(['at', 'name', 'amount'])
  return query.where('tenant', '=', tenant).where('step', '=', step).where('at', '>=', from).execute()
}

async function readMetrics(tx: Tx, tenant: string, range: MetricRange): Promise<Metrics> {
  const { stepMs, steps } = RANGES[range]
  const now = Date.now()
  const from = now - (now % stepMs) - (steps - 1) * stepMs
  const totals = new Map<string, number>()
  const series = Array.from({ length: steps }, (_, step) => {
    return { at: isoTime(from + step * stepMs), allowed: 0, held: 0, denied: 0, runs: 0, incidents: 0 }
  })
  for (const { at, name, amount } of await readCounters(tx, tenant, Math.min(stepMs, HOUR_MS), from)) {
    totals.set(name, (totals.get(name) ?? 0) + amount)
    const [point, line] = [series[Math.floor((at - from) / stepMs)], SERIES.find((one) => one === name)]
    if (point && line) point[line] += amount
  }
  const figures = figuresOf(totals, await readIncidentTotals(tx, tenant, from))
  const rankings = { reasons: rank(totals, 'reason:'), sinks: rank(totals, 'sink:') }
  return { from: isoTime(from), to: isoTime(now), stepMs, figures, series, ...rankings }
}

function rank(totals: Map<string, number>, prefix: string): Metrics['reasons'] {
  return [...totals]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, count]) => ({ name: name.slice(prefix.length), count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, RANKED)
}

async function readIncidentTotals(tx: Tx, tenant: string, from: number): Promise<IncidentTotals> {
  const { rows } = await sql<IncidentTotals>`
    select count(*) filter (where status <> 'dismissed') as opened,
      count(*) filter (where status <> 'dismissed' and has_regression) as regressions,
      percentile_disc(0.5) within group (order by opened_at - first_signal_at) as "detectMs",
      percentile_disc(0.5) within group (order by contained_at - opened_at) as "revokeMs"
    from incidents where tenant = ${tenant} and opened_at >= ${from}`.execute(tx)
  return rows[0] as IncidentTotals
}
