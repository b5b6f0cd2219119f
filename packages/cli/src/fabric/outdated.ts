import { SCHEMA_VERSION } from '@cordon/ledger'
import { type Fabric, type Running, repeat } from '@cordon/runtime'

const CHECK_EVERY_MS = 2000

/** After a newer version's migration this process can only deny, so it drains and leaves the hooks to its successors. */
export function stopWhenOutdated({ db, log }: Pick<Fabric, 'db' | 'log'>): Running {
  return repeat(log, 'checking the schema', async () => {
    // Whoever needs the database reports its loss.
    const [found] = await db.query<{ version: number }>('select count(*) as version from migrations').catch(() => [])
    if (found && found.version > SCHEMA_VERSION) {
      log.error('a newer version of cordon has migrated the database, so this process stops')
      process.kill(process.pid, 'SIGTERM')
    }
    return CHECK_EVERY_MS
  })
}
