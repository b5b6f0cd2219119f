import { existsSync } from 'node:fs'
import { asOwner } from '@cordon/ledger'
import { CordonError } from '@cordon/protocol'
import type { Settings } from '@cordon/runtime'
import { lockFolder } from '../fabric/folder-lock.ts'
import { databaseLocation } from '../fabric/location.ts'

/** Works on the fabric's database as its owner. PGlite allows one process, so there the fabric must be stopped. */
export async function withDatabase(
  settings: Settings,
  { mayBeNew }: { mayBeNew: boolean },
  work: Parameters<typeof asOwner>[1],
): Promise<void> {
  const location = databaseLocation(settings)
  if ('url' in location) return asOwner(location, work)
  if (!mayBeNew && !existsSync(location.folder))
    throw new CordonError('not_found', `${settings.data} has no database; give another --data, or set DATABASE_URL`)
  const lock = await lockFolder(settings.data)
  await asOwner(location, work).finally(lock.stop)
}
