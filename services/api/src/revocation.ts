import { CordonError, type Principal } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'

/** Asks the database, so that a revocation holds on every replica from the moment that it commits. */
export async function checkNotRevoked({ tenants }: Fabric, { tenant, credential = '' }: Principal): Promise<void> {
  const { controls } = await tenants.refresh(tenant)
  if (controls.contained.credential?.has(credential))
    throw new CordonError('unauthenticated', 'the credential is revoked')
}
