import { recordAction, type Tx } from '@cordon/ledger'
import { CordonError, LIMITS, type Note, type Pin, type PinFacts, type PinRef } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import type { Generated, Transaction } from 'kysely'
import type { Offer } from './offer.ts'
import { type Known, reconcile, Standing } from './reconcile.ts'

export interface DefinitionRow extends Known {
  tenant: string
  server: string
  definition: string
  offered_by: string
  offered_at: Generated<Date>
  decided_by: string | null
  decided_at: Date | null
}

export interface Acting {
  tenant: string
  actor: string
}

export function withDefinitions(tx: Tx): Transaction<{ definitions: DefinitionRow }> {
  return tx as unknown as Transaction<{ definitions: DefinitionRow }>
}

export function pinNotes(facts: PinFacts[]): Note[] {
  return facts.map((data) => ({ type: 'pin', data }))
}

/** Records what a server offers, and returns how it stands. Offering the same again writes nothing. */
export async function recordOffer(fabric: Fabric, acting: Acting, offer: Offer): Promise<Standing> {
  const { tenant, actor } = acting
  let standing = await fabric.db.tenant(tenant, (tx) => readStanding(tx, tenant, offer.server))
  if (reconcile(offer, standing).facts.length === 0) return standing
  await recordAction(fabric.db, { ...acting, changesControls: true }, async (tx) => {
    standing = await readStanding(tx, tenant, offer.server)
    const { add, drop, pins, facts } = reconcile(offer, standing)
    for (const known of drop) await dropDefinition(tx, tenant, known)
    const common = { tenant, server: offer.server, status: 'held', offered_by: actor } as const
    const rows = add.map((part) => ({ ...part, ...common, definition: fabric.keys.encrypt(tenant, part.definition) }))
    if (rows.length > 0) {
      await withDefinitions(tx).insertInto('definitions').values(rows).execute()
      await checkRoom(tx, tenant)
    }
    await writePins(tx, tenant, pins)
    return pinNotes(facts)
  })
  return standing
}

async function readStanding(tx: Tx, tenant: string, server: string): Promise<Standing> {
  const definitions = await withDefinitions(tx)
    .selectFrom('definitions')
    .select(['name', 'digest', 'kind', 'status'])
    .where('tenant', '=', tenant)
    .where('server', '=', server)
    .orderBy('decided_at')
    .execute()
  const pins = await tx
    .selectFrom('pins')
    .selectAll()
    .where('tenant', '=', tenant)
    .where('server', '=', server)
    .execute()
  return new Standing(
    definitions,
    new Map(pins.map(({ tool, approved, held }) => [tool, { server, approved: approved ?? undefined, held }])),
  )
}

async function dropDefinition(tx: Tx, tenant: string, { name, digest }: PinRef): Promise<void> {
  await withDefinitions(tx)
    .deleteFrom('definitions')
    .where((row) => row.and({ tenant, name, digest }))
    .execute()
  await tx
    .deleteFrom('pins')
    .where((row) => row.and({ tenant, tool: name }))
    .where('approved', 'is', null)
    .execute()
}

async function checkRoom(tx: Tx, tenant: string): Promise<void> {
  const { count } = await withDefinitions(tx)
    .selectFrom('definitions')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('tenant', '=', tenant)
    .executeTakeFirstOrThrow()
  if (count > LIMITS.tenantPins)
    throw new CordonError('too_large', `the tenant has more than the limit of ${LIMITS.tenantPins} pins`)
}

export async function writePins(tx: Tx, tenant: string, pins: ReadonlyMap<string, Pin>): Promise<void> {
  if (pins.size === 0) return
  await tx
    .insertInto('pins')
    .values(Array.from(pins, ([tool, pin]) => ({ tenant, tool, ...pin, approved: pin.approved ?? null })))
    .onConflict((conflict) =>
      conflict
        .columns(['tenant', 'tool'])
        .doUpdateSet(({ ref }) => ({ approved: ref('excluded.approved'), held: ref('excluded.held') })),
    )
    .execute()
}
