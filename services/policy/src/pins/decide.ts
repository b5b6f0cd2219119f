import { recordAction, type Tx } from '@cordon/ledger'
import { CordonError, type PinFacts, type PinRef } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import { type Acting, pinNotes, withDefinitions, writePins } from './store.ts'

type Action = 'approved' | 'rejected'

/** Approves or rejects definitions exactly as they were seen, all or none. Returns how many changed status. */
export async function decidePins(fabric: Fabric, acting: Acting, seen: PinRef[], action: Action): Promise<number> {
  const facts: PinFacts[] = []
  await recordAction(fabric.db, { ...acting, changesControls: true }, async (tx) => {
    for (const ref of seen) facts.push(...(await decideOne(tx, acting, ref, action)))
    return pinNotes(facts)
  })
  return facts.length
}

async function decideOne(tx: Tx, { tenant, actor }: Acting, ref: PinRef, action: Action): Promise<PinFacts[]> {
  const { name, digest } = ref
  const known = await withDefinitions(tx)
    .selectFrom('definitions')
    .select(['server', 'kind', 'status'])
    .where((row) => row.and({ tenant, name, digest }))
    .executeTakeFirst()
  if (!known) throw new CordonError('conflict', `${name} is no longer on offer with that digest: review it again`)
  if (known.status === action) return []

  const { server, kind, status } = known
  const replaces = action === 'approved' && kind === 'tool' ? await pinTool(tx, tenant, server, ref) : undefined
  if (status === 'approved') await suspend(tx, tenant, kind === 'tool' ? { tool: name } : { server })
  await withDefinitions(tx)
    .updateTable('definitions')
    .set({ status: action, decided_by: actor, decided_at: new Date() })
    .where((row) => row.and({ tenant, name, digest }))
    .execute()
  return [{ server, kind, name, digest, action, ...(replaces && { replaces }) }]
}

/** A tool has one approved definition. A server may have several launches, such as one for each project. */
async function pinTool(tx: Tx, tenant: string, server: string, { name, digest }: PinRef): Promise<string | undefined> {
  await writePins(tx, tenant, new Map([[name, { server, approved: digest, held: false }]]))
  const replaced = await withDefinitions(tx)
    .deleteFrom('definitions')
    .where((row) => row.and({ tenant, name, status: 'approved' }))
    .returning('digest')
    .executeTakeFirst()
  return replaced?.digest
}

/** Stops gateways that are running on an approval that has been withdrawn. */
async function suspend(tx: Tx, tenant: string, which: { tool: string } | { server: string }): Promise<void> {
  await tx
    .updateTable('pins')
    .set('tool' in which ? { held: true, approved: null } : { held: true })
    .where((row) => row.and({ tenant, ...which }))
    .execute()
}
