import { compilePolicy, type Policy, type PolicySource } from '@cordon/engine'
import { readOwnPolicy, recordAction, type StoredPolicy } from '@cordon/ledger'
import { canonicalJson, PLATFORM_TENANT } from '@cordon/protocol'
import type { Fabric } from './fabric.ts'
import type { Keys } from './keys.ts'
import { endOutdated, endOutdatedByDefault } from './outdated-approvals.ts'
import { decryptPolicy } from './tenants.ts'

/**
 * Puts a policy in force on every replica at once, and returns its version. A source that does not compile throws and
 * changes nothing. With no source, the tenant goes back to the default.
 */
export async function storePolicy(
  { db, keys }: Pick<Fabric, 'db' | 'keys'>,
  { tenant, actor }: { tenant: string; actor: string },
  source: PolicySource | undefined,
): Promise<string | undefined> {
  const own = source && compilePolicy(source)
  const text = source && canonicalJson(source)
  let version = own?.version
  const fallback = await db.platform((tx) => readOwnPolicy(tx, PLATFORM_TENANT))
  const after = own ?? compilePolicy(decryptPolicy(keys, fallback))
  // No transaction spans tenants. Ending their approvals first leaves none behind if this process dies half way.
  const isNewDefault = tenant === PLATFORM_TENANT && fallback && text !== keys.decrypt(tenant, fallback.source)
  const ofDefault = isNewDefault && { before: compileStored(keys, fallback), after }
  if (ofDefault) await endOutdatedByDefault(db, actor, ofDefault)
  await recordAction(db, { tenant, actor, changesControls: true }, async (tx) => {
    const previous = await readOwnPolicy(tx, tenant)
    // One that says the same keeps its version, which an earlier release may have worked out differently.
    if (previous && own && own.version === compileStored(keys, previous)?.version) version = previous.version
    if (text === (previous && keys.decrypt(tenant, previous.source))) return []
    const row = { tenant, version, source: text && keys.encrypt(tenant, text), created_by: actor }
    await tx.insertInto('policies').values(row).execute()
    const ended =
      tenant === PLATFORM_TENANT
        ? []
        : await endOutdated(tx, tenant, { before: compileStored(keys, previous ?? fallback), after })
    return [{ type: 'policy', data: { version } }, ...ended]
  })
  if (ofDefault) await endOutdatedByDefault(db, actor, ofDefault)
  return version
}

function compileStored(keys: Keys, stored: StoredPolicy | undefined): Policy | undefined {
  const source = decryptPolicy(keys, stored)
  try {
    return compilePolicy(source)
  } catch {
    return undefined
  }
}
