import { Id, Name, operationSubject } from '@cordon/protocol'
import { z } from 'zod'
import type { Fabric } from '../fabric.ts'

export const CLOSE_SUBJECT = operationSubject('auth', 'close-connections')
export const Revocation = z.object({ tenant: Id, credential: Name })
export type Revocation = z.infer<typeof Revocation>

/**
 * Has the auth service close the NATS connections of a credential whose revocation is committed, and returns how many
 * it closed. It never throws: if the service cannot be reached now, its next sweep closes them.
 */
export async function closeConnections({ nats, log }: Fabric, revocation: Revocation): Promise<number> {
  try {
    return Number((await nats.request(CLOSE_SUBJECT, JSON.stringify(revocation), { timeout: 5000 })).string())
  } catch (err) {
    log.warn({ err }, "a revoked credential's connections stay open until the auth service's next sweep")
    return 0
  }
}
