import { type Database, recordAction } from '@cordon/ledger'
import type { Note } from '@cordon/protocol'
import { deleteMemory, readMemories, selectMemories } from './store.ts'

const BATCH = 200

/** Deletes memories that have expired, and says whether more may be waiting. Recall skips them whether or not this has run. */
export async function deleteExpired(db: Database): Promise<boolean> {
  const expired = await db.platform((tx) =>
    selectMemories(tx).where('expires_at', '<=', new Date()).limit(BATCH).execute(),
  )
  for (const tenant of new Set(expired.map((row) => row.tenant))) {
    const ids = expired.filter((row) => row.tenant === tenant).map(({ id }) => id)
    await recordAction(db, { tenant, actor: 'memory' }, async (tx) => {
      // Read again under the tenant's lock, since another replica may have been quicker.
      const memories = await readMemories(tx, tenant, ids)
      for (const memory of memories) await deleteMemory(tx, memory)
      return memories.map(({ id }): Note => ({ type: 'memory', data: { action: 'expired', id } }))
    })
  }
  return expired.length === BATCH
}
