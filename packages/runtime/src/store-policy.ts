import { compilePolicy, type PolicySource } from '@cordon/engine'
import { readOwnPolicy, recordAction } from '@cordon/ledger'
import { canonicalJson } from '@cordon/protocol'
import type { Fabric } from './fabric.ts'

/**
 * Puts a policy in force on every replica at once, and returns its version. A source that does not compile throws and
 * changes nothing. With no source, the tenant goes back to the default.
 */
export async function storePolicy(
  { db, keys }: Pick<Fabric, 'db' | 'keys'>,
  { tenant, actor }: { tenant: string; actor: string },
  source: PolicySource | undefined,
): Promise<string | undefined> {
  const version = source && compilePolicy(source).version
  const text = source && canonicalJson(source)
  await recordAction(db, { tenant, actor, changesControls: true }, async (tx) => {
    const previous = await readOwnPolicy(tx, tenant)
    if (text === (previous && keys.decrypt(tenant, previous.source))) return []
    const row = { tenant, version, source: text && keys.encrypt(tenant, text), created_by: actor }
    await tx.insertInto('policies').values(row).execute()
    return [{ type: 'policy', data: { version } }]
  })
  return version
}
