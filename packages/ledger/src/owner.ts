import { type Connection, cannotOpen } from './connections.ts'
import type { DatabaseLocation } from './database.ts'

/** Runs `work` in one session with the rights of the database's owner, whatever state its schema is in. */
export async function asOwner(location: DatabaseLocation, work: (owner: Connection) => Promise<void>): Promise<void> {
  if ('folder' in location) {
    const { pgliteConnections } = await import('./pglite.ts')
    return (await pgliteConnections(location.folder, work)).end()
  }
  const connections = (await import('./postgres.ts')).postgresConnections(location.url, { owner: true })
  try {
    const owner = await connections.connect().catch(cannotOpen)
    await work(owner).finally(owner.release)
  } finally {
    await connections.end()
  }
}
