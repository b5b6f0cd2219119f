import { memoryLabel } from '@cordon/engine'
import { recordAction, type Tx } from '@cordon/ledger'
import {
  type Controls,
  CordonError,
  getMemory,
  listMemories,
  type Memory,
  type Principal,
  purgeMemory,
  rejectMemory,
  releaseMemory,
} from '@cordon/protocol'
import { type Fabric, type Running, readCursor, serveOperation, together, toPage } from '@cordon/runtime'
import { sql } from 'kysely'
import { deleteMemory, fromRow, readMemories, type StoredMemory, saveReview, selectMemories } from './store.ts'

/** The operations by which people see, release, reject and purge memories. */
export function serveReview(fabric: Fabric): Running {
  const { db, tenants } = fabric
  return together(
    serveOperation(fabric, listMemories, async ({ status, after, limit }, { tenant }) => {
      const { controls } = await tenants.refresh(tenant)
      const isContained = sql<boolean>`(status = 'stored' and id = any(${[...(controls.contained.memory?.keys() ?? [])]}::text[]))`
      const inStatus =
        status === 'quarantined'
          ? sql<boolean>`(status = ${status} or ${isContained})`
          : sql<boolean>`status = ${status} and not ${isContained}`
      const rows = await db.tenant(tenant, (tx) =>
        selectMemories(tx)
          .where('tenant', '=', tenant)
          .where(inStatus)
          .where('n', '<', readCursor(after)[0])
          .orderBy('n', 'desc')
          .limit(limit + 1)
          .execute(),
      )
      return toPage(
        rows,
        limit,
        ({ n }) => String(n),
        (row) => viewOf(fromRow(db, row), controls),
      )
    }),
    serveOperation(fabric, getMemory, async ({ id }, { tenant }) =>
      viewOf(await db.tenant(tenant, (tx) => find(tx, tenant, id)), (await tenants.refresh(tenant)).controls),
    ),
    serveOperation(fabric, releaseMemory, (input, principal) => review(fabric, 'released', input, principal)),
    serveOperation(fabric, rejectMemory, (input, principal) => review(fabric, 'rejected', input, principal)),
    serveOperation(fabric, purgeMemory, async ({ id }, { tenant, subject }) => {
      await recordAction(db, { tenant, actor: subject }, async (tx) => {
        await deleteMemory(tx, await find(tx, tenant, id))
        return [{ type: 'memory', data: { action: 'purged', id } }]
      })
      return { id }
    }),
  )
}

async function review(
  { db, tenants }: Fabric,
  action: 'released' | 'rejected',
  { id, digest }: { id: string; digest: string },
  { tenant, subject }: Principal,
): Promise<Memory> {
  const { controls } = await tenants.refresh(tenant)
  await recordAction(db, { tenant, actor: subject }, async (tx) => {
    const memory = await find(tx, tenant, id)
    const aliases = db.vault.aliases(tenant)
    if (aliases.digest(memory.digest) !== aliases.digest(digest))
      throw new CordonError('conflict', 'the memory has another digest than the one reviewed', { path: 'digest' })
    if (action === 'released') checkReleasable(viewOf(memory, controls))
    const status = action === 'released' ? 'stored' : 'rejected'
    if (memory.status === status) return []
    await saveReview(tx, { ...memory, status, reviewedBy: subject })
    return [{ type: 'memory', data: { action, id, label: memoryLabel(memory, tenant) } }]
  })
  return viewOf(await db.tenant(tenant, (tx) => find(tx, tenant, id)), controls)
}

function checkReleasable({ status, containment }: Memory): void {
  if (status === 'rejected') throw new CordonError('conflict', 'a rejected memory cannot be released')
  if (containment)
    throw new CordonError('conflict', `the memory is held by containment ${containment}; undo that first`)
}

async function find(tx: Tx, tenant: string, id: string): Promise<StoredMemory> {
  const [memory] = await readMemories(tx, tenant, [id])
  if (!memory) throw new CordonError('not_found', 'there is no such memory', { path: 'id' })
  return memory
}

function viewOf(memory: StoredMemory, { contained }: Controls): Memory {
  const { id, kind, text, digest, agent, user, external, createdAt, expiresAt, reviewedBy } = memory
  const containment = contained.memory?.get(id)
  return {
    ...{ id, kind, text, digest, agent, external, reviewedBy, containment },
    status: containment && memory.status === 'stored' ? 'quarantined' : memory.status,
    label: memoryLabel(memory, memory.tenant),
    user: user || undefined,
    createdAt: new Date(createdAt).toISOString(),
    expiresAt: expiresAt === undefined ? undefined : new Date(expiresAt).toISOString(),
  }
}
