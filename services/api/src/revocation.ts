import { CordonError, type Principal } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'

/** Asks the database, so that a revocation holds on every replica from the moment that it commits. */
export async function checkNotRevoked({ tenants }: Fabric, { tenant, credential = '' }: Principal): Promise<void> {
  if (await tenants.isRevoked(tenant, credential, { isFresh: true }))
    throw new CordonError('unauthenticated', 'the credential is revoked')
}
