import { type Flow, type KeptMemory, memoryLabel } from '@cordon/engine'
import type { Keys } from '@cordon/runtime'

export interface SignedLabel {
  id: string
  flow: Flow
}

/** For a host's own store. It is worth something only while the fabric's record of the memory agrees. */
export function signLabel(keys: Keys, tenant: string, memory: KeptMemory): Promise<string> {
  return keys.sign('label', { aud: tenant, sub: memory.id, label: memoryLabel(memory, tenant), flow: memory.flow })
}

/** Nothing, for a label that is missing, altered or another tenant's. */
export async function verifyLabel(
  keys: Keys,
  tenant: string,
  jwt: string | undefined,
): Promise<SignedLabel | undefined> {
  const claims = jwt && (await keys.verify('label', jwt, { audience: tenant }).catch(() => undefined))
  return claims ? { id: claims.sub as string, flow: claims.flow as Flow } : undefined
}
