import type { Tables, Tx } from '@cordon/ledger'
import {
  type AttackPath,
  type DetectionName,
  type IncidentStatus,
  type Severity,
  stringifyJson,
  type Webhook,
} from '@cordon/protocol'
import { type Generated, type RawBuilder, sql, type Transaction } from 'kysely'

export interface SummaryRow {
  tenant: string
  run: string
  seq: number
  hash: string
  agent: string
  started_at: number
  last_at: number
  allowed: number
  held: number
  denied: number
  flagged: boolean
  tainted: boolean
  restricted: boolean
  closed: boolean
  unsealed: boolean
  retired: boolean
}

export interface LineageRow {
  parent: string
  tenant: string
  child: string
  run: string
  seq: number
  at: number
  parent_kind: string
  untrusted: boolean
  json: string
}

export interface BacklogRow {
  tenant: string
  id: number
  run: string
  after: number
  upto: number
}

export interface SearchRow {
  tenant: string
  run: string
  seq: number
  at: number
  terms: number[]
}

export interface IncidentRow {
  tenant: string
  id: string
  detection: DetectionName
  status: IncidentStatus | 'watching'
  severity: Severity
  path: AttackPath
  owner: string | null
  run: string | null
  agent: string | null
  tool: string | null
  signals_json: string
  sources_json: string
  due: boolean
  signals_answered: number
  auto_contained: boolean
  has_regression: boolean
  first_signal_at: number
  opened_at: number | null
  contained_at: number | null
}

export interface WebhookRow extends Pick<Webhook, 'id' | 'url' | 'types' | 'format' | 'disabled'> {
  tenant: string
  secret: string
  created_at: number
}

export interface DeliveryRow {
  tenant: string
  webhook: string
  id: number
  event: string
  body: string
  attempts: number
  next_at: number | null
  last_error: string | null
}

type OwnTables = {
  stream_cursor: { tenant: Generated<string>; stream_created: string; position: number; stored_at: number | null }
  run_summaries: SummaryRow
  lineage: LineageRow
  search_backlog: BacklogRow
  search_entries: SearchRow
  counters: { tenant: string; step: number; at: number; name: string; amount: number }
  incidents: IncidentRow
  incident_notes: { tenant: string; incident: string; id: number | undefined; author: string; at: number; text: string }
  detections: { tenant: string; name: DetectionName; settings_json: string }
  seals: { tenant: string; number: number; jwt: string }
  sealed_heads: { tenant: string; run: string; seq: number; seal: number; hash: string; retired: boolean }
  retention: { tenant: string; evidence_days: number | null; log_days: number | null; swept_until: Generated<number> }
  webhooks: WebhookRow
  deliveries: DeliveryRow
}

export function own(tx: Tx): Transaction<Tables & OwnTables> {
  return tx.withTables<OwnTables>()
}

/** Many rows in the shape of `table`, as one parameter. A column that they lack is null. */
export function rowsOf<Table extends keyof (Tables & OwnTables)>(
  table: Table,
  rows: readonly Partial<Record<keyof (Tables & OwnTables)[Table], unknown>>[],
): RawBuilder<unknown> {
  return sql`json_populate_recordset(null::${sql.table(table)}, ${stringifyJson(rows)}::text::json)`
}

export function isoTime(at: number | Date): string {
  return new Date(at).toISOString()
}
