import { type Controls, PLATFORM_TENANT, type Scope } from '@cordon/protocol'
import { ContainedSources } from '@cordon/protocol/aliases'
import { sql } from 'kysely'
import type { Tx } from './tables.ts'
import { vaultOf } from './vault.ts'

export interface StoredPolicy {
  id: number
  /** The tenant that it belongs to, which is `_platform` for the default. */
  tenant: string
  /** As it was when the policy was stored. A release that adds a default does not change it. */
  version: string
  /** Encrypted. */
  source: string
}

/** Needs a platform transaction, because the platform's version counts too. */
export async function readControlVersion(tx: Tx, tenant: string): Promise<number> {
  const { rows } = await sql<{ version: number }>`select control_version(${tenant}) as version`.execute(tx)
  return rows[0]?.version ?? 0
}

export async function readControls(tx: Tx, tenant: string): Promise<Controls> {
  const containments = await tx
    .selectFrom('containments')
    .select(['id', 'scope', 'target'])
    .where('tenant', '=', tenant)
    .where('lifted_at', 'is', null)
    .orderBy('id')
    .execute()
  const contained: Partial<Record<Scope, Map<string, string>>> = {}
  for (const { id, scope, target } of containments) contained[scope] = (contained[scope] ?? new Map()).set(target, id)
  const aliasKey = contained.source && vaultOf(tx).aliases(tenant).key
  contained.source &&= new ContainedSources(contained.source, vaultOf(tx).aliases(tenant))

  const pins = await tx.selectFrom('pins').select(['tool', 'server', 'approved']).where('tenant', '=', tenant).execute()
  return {
    contained,
    aliasKey,
    pins: new Map(pins.map(({ tool, ...pin }) => [tool, { ...pin, approved: pin.approved ?? undefined }])),
  }
}

/** The ids of the credentials that are contained. */
export async function readRevoked(tx: Tx, tenant: string): Promise<Set<string>> {
  const inForce = tx.selectFrom('containments').select('target').where('lifted_at', 'is', null)
  const rows = await inForce.where('tenant', '=', tenant).where('scope', '=', 'credential').execute()
  return new Set(rows.map(({ target }) => target))
}

export async function readOwnPolicy(tx: Tx, tenant: string): Promise<StoredPolicy | undefined> {
  const newest = await tx
    .selectFrom('policies')
    .select(['id', 'version', 'source'])
    .where('tenant', '=', tenant)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
  return newest?.source
    ? { id: newest.id, tenant, version: newest.version as string, source: newest.source }
    : undefined
}

/** The tenant's own policy, or else the platform's. Needs a platform transaction. */
export async function readPolicyInForce(tx: Tx, tenant: string): Promise<StoredPolicy | undefined> {
  return (await readOwnPolicy(tx, tenant)) ?? readOwnPolicy(tx, PLATFORM_TENANT)
}
