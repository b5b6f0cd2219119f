import { hash } from 'node:crypto'
import { groupBy } from '@cordon/engine'
import type { Tx } from '@cordon/ledger'
import { type Detection, LIMITS } from '@cordon/protocol'
import { sql } from 'kysely'
import { type IncidentRow, own, rowsOf } from '../tables.ts'
import { readDetections } from './catalog.ts'
import type { Sign, Signal } from './signals.ts'

type Signals = [Signal, ...Signal[]]

/** Adds signals to the rows of their causes, and marks those that call for an answer as due. */
export async function storeSignals(tx: Tx, signals: Signal[]): Promise<void> {
  for (const [tenant, ofTenant] of groupBy(signals, (signal) => signal.tenant)) {
    const detections = await readDetections(tx, tenant)
    const causes = groupBy(
      ofTenant.filter(({ detection }) => detections[detection].enabled),
      incidentId,
    )
    const known = await readSigns(tx, tenant, [...causes.keys()])
    const rows = [...causes].flatMap(([id, some]) =>
      merge(id, some, known.get(id) ?? [], detections[some[0].detection]),
    )
    if (rows.length === 0) continue
    const columns = sql`tenant, id, detection, severity, run, agent, tool, first_signal_at, signals_json, due`
    await sql`insert into incidents (${columns}) select ${columns} from ${rowsOf('incidents', rows)}
      on conflict (tenant, id) do update set signals_json = excluded.signals_json, due = excluded.due`.execute(tx)
  }
}

export function signsOf({ signals_json }: Pick<IncidentRow, 'signals_json'>): Sign[] {
  return JSON.parse(signals_json)
}

/** The id follows from the cause, so a cause cannot have two incidents. */
function incidentId({ tenant, detection, cause }: Signal): string {
  return `inc_${hash('sha256', `${tenant} ${detection} ${cause}`).slice(0, 20)}`
}

function merge(id: string, signals: Signals, known: Sign[], detection: Detection): Partial<IncidentRow>[] {
  const signs = new Map(known.map((sign) => [sign.key, sign]))
  for (const { key, entry, sources, observed } of signals)
    if (!signs.has(key) && signs.size < LIMITS.incidentSignals) signs.set(key, { key, entry, sources, observed })
  if (signs.size === known.length) return []
  const [{ tenant, run, agent, tool, at }] = signals
  const { name, severity, openAfter, contain, containAfter } = detection
  const due = signs.size >= openAfter || (contain !== 'none' && signs.size >= containAfter)
  const signals_json = JSON.stringify([...signs.values()])
  return [{ tenant, id, detection: name, severity, run, agent, tool, first_signal_at: at, signals_json, due }]
}

async function readSigns(tx: Tx, tenant: string, ids: string[]): Promise<Map<string, Sign[]>> {
  const rows = await own(tx)
    .selectFrom('incidents')
    .select(['id', 'signals_json'])
    .where('tenant', '=', tenant)
    .where(sql<boolean>`id = any(${ids}::text[])`)
    .execute()
  return new Map(rows.map((row) => [row.id, signsOf(row)]))
}
