import {
  type ApprovalStatus,
  EVERY_TARGET,
  type Grant,
  type Note,
  type ReasonCode,
  type Scope,
  type ToolSink,
} from '@cordon/protocol'
import type { Aliases } from '@cordon/protocol/aliases'
import { type Generated, type RawBuilder, sql, type Transaction } from 'kysely'
import { hashOf } from './chain.ts'
import type { Tx } from './tables.ts'
import { vaultOf } from './vault.ts'

export interface ApprovalsTable {
  tenant: string
  id: string
  place: Generated<number>
  run: string
  agent: string
  tool: string
  sink: ToolSink | null
  digest: string
  policy: string
  status: ApprovalStatus
  codes: ReasonCode[]
  reach: string[]
  needed: number
  approved_by: Generated<string[]>
  closed_by: string | null
  grantable: boolean
  created_at: Date
  expires_at: Date
  grant_status: Grant['status'] | null
  grant_uses: number | null
  grant_expires_at: Date | null
}

export function withApprovals(tx: Tx): Transaction<{ approvals: ApprovalsTable }> {
  return tx as unknown as Transaction<{ approvals: ApprovalsTable }>
}

/** Where an approval stands now. Expiry takes effect with no write. */
export function approvalStatus({ status, expires_at }: Pick<ApprovalsTable, 'status' | 'expires_at'>): ApprovalStatus {
  return (status === 'pending' || status === 'approved') && expires_at.getTime() <= Date.now() ? 'expired' : status
}

/** How an approval's `reach` names one thing that can be contained. */
export function reachKey(aliases: Aliases, scope: Scope, target: string): string {
  return aliases.mark('reach', reachHash(scope, scope === 'source' ? aliases.source(target) : target))
}

/** Format 1 stored this as it is, and its upgrade keys it. */
export function reachHash(scope: Scope, target: string): string {
  return hashOf(`${scope}\n${target}`).slice(0, 24)
}

/**
 * Voids, for good, the open and unspent approvals and the grants that a containment covers, and returns a note for each.
 * Call it in the containment's own transaction, whose change of controls keeps any of them from being spent meanwhile.
 */
export function voidApprovals(
  tx: Tx,
  { tenant, scope, target, containment }: { tenant: string; scope: Scope; target: string; containment: string },
): Promise<Note[]> {
  const keys = [target, EVERY_TARGET].map((one) => reachKey(vaultOf(tx).aliases(tenant), scope, one))
  return endApprovals(tx, tenant, containment, scope === 'tenant' ? sql`true` : sql`reach && ${keys}::text[]`)
}

/** The condition on a row that it can still let a call through, as an approval or as a grant. */
export function isLiveApproval(): RawBuilder<boolean> {
  return sql`(${isOpenNow()} or ${isGrantedNow()})`
}

function isOpenNow(): RawBuilder<boolean> {
  return sql`(status in ('pending', 'approved') and expires_at > ${new Date()})`
}

export function isGrantedNow(): RawBuilder<boolean> {
  return sql`(grant_status = 'active' and grant_expires_at > ${new Date()})`
}

/** Voids the live approvals and grants that meet a condition. `cause` is shown as what closed them. */
export async function endApprovals(tx: Tx, tenant: string, cause: string, which: RawBuilder<boolean>): Promise<Note[]> {
  const [isOpen, isGranted] = [isOpenNow(), isGrantedNow()]
  const rows = await withApprovals(tx)
    .updateTable('approvals')
    .set({
      status: sql`case when ${isOpen} then 'voided' else status end`,
      grant_status: sql`case when ${isGranted} then 'voided' else grant_status end`,
      closed_by: cause,
    })
    .where('tenant', '=', tenant)
    .where(isLiveApproval())
    .where(which)
    .returning(['id', 'tool', 'digest'])
    .execute()
  return rows.map((row) => ({ type: 'approval', data: { ...row, action: 'voided' } }))
}
