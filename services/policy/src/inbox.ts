import { type ApprovalsTable, type Database, type Tx, withApprovals } from '@cordon/ledger'
import { type Approval, approvalUrl, CordonError, type Grant, type listApprovals, type Page } from '@cordon/protocol'
import { type Fabric, readCursor, toPage } from '@cordon/runtime'
import type { Selectable } from 'kysely'
import type { z } from 'zod'

export type Row = Selectable<ApprovalsTable>

const OPEN = ['pending', 'approved'] as const

export async function findRow(db: Database, tenant: string, id: string): Promise<Row> {
  const row = await db.tenant(tenant, (tx) =>
    withApprovals(tx)
      .selectFrom('approvals')
      .selectAll()
      .where('tenant', '=', tenant)
      .where('id', '=', id)
      .executeTakeFirst(),
  )
  if (!row) throw noSuchApproval(id)
  return row
}

export function noSuchApproval(id: string): CordonError {
  return new CordonError('not_found', `there is no approval ${id} in this tenant`, { path: 'id' })
}

/** Whether a containment has voided it, which the run's own log does not say. */
export function isVoid({ status, grant_status, closed_by }: Row): boolean {
  return closed_by !== null && (status === 'voided' || grant_status === 'voided')
}

export async function listRows(
  fabric: Fabric,
  tenant: string,
  { status, run, limit, after }: z.output<typeof listApprovals.input>,
): Promise<Page<Approval>> {
  const [before] = readCursor(after)
  await fabric.db.tenant(tenant, (tx) => markExpired(tx, tenant))
  const rows = await fabric.db.tenant(tenant, (tx) => {
    let query = withApprovals(tx).selectFrom('approvals').selectAll().where('tenant', '=', tenant)
    if (status !== 'all') query = query.where('status', '=', status)
    if (run !== undefined) query = query.where('run', '=', run)
    return query
      .where('place', '<', before)
      .orderBy('place', 'desc')
      .limit(limit + 1)
      .execute()
  })
  return toPage(
    rows,
    limit,
    ({ place }) => String(place),
    (row) => viewOf(fabric, row),
  )
}

/** Expiry needs no write to take effect. This one only keeps a list by status to a range of its index. */
async function markExpired(tx: Tx, tenant: string): Promise<void> {
  const lapsed = withApprovals(tx)
    .selectFrom('approvals')
    .select('id')
    .where('tenant', '=', tenant)
    .where('status', 'in', OPEN)
    .where('expires_at', '<=', new Date())
    .forUpdate()
    .skipLocked()
  const update = withApprovals(tx).updateTable('approvals').set({ status: 'expired' })
  await update.where('tenant', '=', tenant).where('id', 'in', lapsed).execute()
}

export function viewOf(fabric: Fabric, row: Row): Approval {
  const { id, run, agent, tool, codes, needed, grantable } = row
  const hasLapsed = OPEN.some((open) => open === row.status) && row.expires_at.getTime() <= Date.now()
  return {
    ...{ id, run, agent, tool, codes, needed, grantable },
    sink: row.sink ?? undefined,
    status: hasLapsed ? 'expired' : row.status,
    createdAt: row.created_at.toISOString(),
    expiresAt: row.expires_at.toISOString(),
    approvedBy: row.approved_by,
    closedBy: row.closed_by ?? undefined,
    grant: grantOf(row),
    url: linkTo(fabric, id),
  }
}

function grantOf({ grant_status: status, grant_expires_at: expiry, grant_uses: uses }: Row): Grant | undefined {
  if (!status || !expiry) return undefined
  const hasLapsed = status === 'active' && expiry.getTime() <= Date.now()
  return { status: hasLapsed ? 'expired' : status, expiresAt: expiry.toISOString(), usesLeft: uses ?? 0 }
}

export function linkTo({ settings: { publicUrl, host, port } }: Fabric, id: string): string {
  return approvalUrl(publicUrl ?? `http://${host}:${port}`, id)
}
