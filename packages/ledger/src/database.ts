import { checkId, PLATFORM_TENANT } from '@cordon/protocol'
import { Kysely, PostgresDialect, sql } from 'kysely'
import { type Connection, type Connections, cannotOpen, kyselyPool, preparing } from './connections.ts'
import { checkSchema, migrate } from './migrate.ts'
import type { Tables, Tx } from './tables.ts'
import { upgradeStored } from './upgrade/index.ts'
import { type MasterKeys, Vault, withVault } from './vault.ts'

export type DatabaseLocation = { url: string } | { folder: string }

/** PGlite has a single session, so work inside a transaction must use `tx`: another query would wait for ever. */
export interface Database {
  /** A transaction that sees one tenant's rows. */
  tenant<T>(tenant: string, work: (tx: Tx) => Promise<T>): Promise<T>
  /** A transaction that sees every tenant's rows. */
  platform<T>(work: (tx: Tx) => Promise<T>): Promise<T>
  /** One fixed statement in one round trip. It sees no rows unless it calls a function that names the tenant. */
  query<Row>(text: string, parameters?: unknown[]): Promise<Row[]>
  vault: Vault
  close(): Promise<void>
}

export interface DatabaseOptions {
  migrate?: boolean
  /** Without them, nothing that is encrypted or has an alias can be read or written. */
  keys?: MasterKeys
}

/** Opens Postgres at a URL, or PGlite in a folder. Throws unless the schema is, or was migrated to, this version's. */
export async function openDatabase(location: DatabaseLocation, options: DatabaseOptions = {}): Promise<Database> {
  const vault = new Vault(options.keys)
  const upgrade = (owner: Connection): Promise<void> => migrate(owner).then(() => upgradeStored(owner, vault))
  const connections = await connect(location, options.migrate ? upgrade : undefined).catch(cannotOpen)
  const kysely = new Kysely<Tables>({ dialect: dialectOf(connections) })
  const tenant = <T>(name: string, work: (tx: Tx) => Promise<T>): Promise<T> =>
    kysely.transaction().execute(async (tx) => {
      await sql`select set_config('cordon.tenant', ${sql.lit(checkScope(name))}, true)`.execute(tx)
      return work(withVault(tx, vault))
    })
  return {
    tenant,
    platform: (work) => tenant('*', work),
    vault,
    query: preparing(connections),
    close: () => connections.end(),
  }
}

/** Its transactions begin with their first statement, which spares a round trip. */
function dialectOf(connections: Connections): PostgresDialect {
  const dialect = new PostgresDialect({ pool: kyselyPool(connections) })
  const driver = Object.assign(dialect.createDriver(), { beginTransaction: async (): Promise<void> => {} })
  return Object.assign(dialect, { createDriver: (): typeof driver => driver })
}

/** The name goes into a statement's text, so it is an id, the platform's name or `*`, and nothing else. */
function checkScope(name: string): string {
  return name === '*' || name === PLATFORM_TENANT ? name : checkId('tenant', name)
}

async function connect(
  location: DatabaseLocation,
  upgrade?: (owner: Connection) => Promise<void>,
): Promise<Connections> {
  let connections: Connections
  if ('folder' in location) {
    const { pgliteConnections } = await import('./pglite.ts')
    connections = await pgliteConnections(location.folder, upgrade ?? (async () => {}))
  } else {
    const { postgresConnections } = await import('./postgres.ts')
    if (upgrade) await (await tried(postgresConnections(location.url, { owner: true }), upgrade)).end()
    connections = postgresConnections(location.url, { owner: false })
  }
  return tried(connections, checkSchema)
}

/** Runs `work` on one of the connections, and closes them all if it fails. */
async function tried(connections: Connections, work: (connection: Connection) => Promise<void>): Promise<Connections> {
  try {
    const connection = await connections.connect()
    await work(connection).finally(connection.release)
    return connections
  } catch (error) {
    await connections.end()
    throw error
  }
}
