import { join } from 'node:path'
import type { DatabaseLocation } from '@cordon/ledger'
import type { Settings } from '@cordon/runtime'

/** The Postgres that the settings name, or else PGlite in the data folder. */
export function databaseLocation({ databaseUrl, data }: Settings): DatabaseLocation {
  return databaseUrl ? { url: databaseUrl } : { folder: join(data, 'postgres') }
}
