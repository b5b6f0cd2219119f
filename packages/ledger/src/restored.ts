import { randomBytes } from 'node:crypto'
import { type Note, PLATFORM_TENANT, TENANT_LOG } from '@cordon/protocol'
import { appendBy } from './append.ts'
import { type Head, linkAfter, START } from './chain.ts'
import type { Connection } from './connections.ts'

const ACTOR = 'cordon:restore'

/**
 * Freezes each tenant of a backup that is being loaded, and voids its approvals, since the backup knows nothing of what
 * was frozen, erased or spent after it. Returns the tenants.
 */
export async function freezeRestored(owner: Connection, reason: string): Promise<string[]> {
  const send = async <Row>(text: string, values: unknown[]): Promise<Row[]> =>
    (await owner.query(text, values)).rows as Row[]
  const found = await send<{ tenant: string }>('select distinct tenant from runs where tenant <> $1', [PLATFORM_TENANT])
  for (const { tenant } of found) {
    const id = newId('ctn')
    const made = await send(
      `insert into containments (tenant, id, scope, target, reason, created_by) values ($1, $2, 'tenant', $1, $3, $4)
       on conflict do nothing returning id`,
      [tenant, id, reason, ACTOR],
    )
    if (made.length === 0) continue
    const voided = await send<{ id: string; tool: string; digest: string }>(
      `update approvals set closed_by = $2,
         status = case when status in ('pending', 'approved') then 'voided' else status end,
         grant_status = case when grant_status = 'active' then 'voided' else grant_status end
       where tenant = $1 and (status in ('pending', 'approved') and expires_at > now() or grant_status = 'active')
       returning id, tool, digest`,
      [tenant, id],
    )
    const notes: Note[] = [
      { type: 'containment', data: { action: 'created', id, scope: 'tenant', target: tenant } },
      ...voided.map((row): Note => ({ type: 'approval', data: { ...row, action: 'voided' } })),
    ]
    const [head] = await send<Head>('select seq, hash from runs where tenant = $1 and run = $2', [tenant, TENANT_LOG])
    await appendBy(send, [linkAfter(head ?? START, { tenant, run: TENANT_LOG, at: Date.now(), actor: ACTOR, notes })])
  }
  return found.map(({ tenant }) => tenant)
}

/** Ids sort by the time at which they were made. */
export function newId(prefix: string): string {
  return `${prefix}_${Date.now().toString(36).padStart(9, '0')}${randomBytes(6).toString('hex')}`
}
