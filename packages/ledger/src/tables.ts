import type { Scope } from '@cordon/protocol'
import type { Generated, Transaction } from 'kysely'

interface InRun {
  tenant: string
  run: string
  seq: number
}

/** The tables that every service shares. A service adds its own with `tx.withTables()`. */
export type Tables = {
  tenants: { tenant: string; control_version: number }
  runs: InRun & { agent: string; started_at: Date; updated_at: Date; prev: string; hash: string; erased: boolean }
  run_keys: { tenant: string; run: string; key: string }
  entries: InRun & { hash: string; body: string }
  evidence: InRun & { at: Date; body: Uint8Array | null; size: number | null; answer: string | null }
  snapshots: InRun & { format: string; hash: string; state: string }
  outbox: { id: number }
  spends: { tenant: string; key: string; until: number; amount: number }
  containments: {
    tenant: string
    id: string
    scope: Scope
    target: string
    name: string | null
    reason: string
    incident: string | null
    recall: string | null
    origin: Generated<boolean>
    created_by: string
    created_at: Generated<Date>
    lifted_by: string | null
    lifted_at: Date | null
  }
  pins: { tenant: string; tool: string; server: string; approved: string | null }
  policies: {
    tenant: string
    id: Generated<number>
    version: string | null
    source: string | null
    created_by: string
    created_at: Generated<Date>
  }
}

export type Tx = Transaction<Tables>
