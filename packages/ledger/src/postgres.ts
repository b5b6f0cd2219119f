import pg from 'pg'
import type { Connection, Connections, QueryResult } from './connections.ts'
import { setupOf } from './roles.ts'

const POOL_SIZE = 8
const TIMEOUT_MS = 20_000

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, Number)

/** For each client that reaches Postgres through a pooler, what its transactions begin with. */
const pooledSetups = new WeakMap<pg.ClientBase, string>()

/** Connections to a Postgres server. Those of the `owner` keep the login's rights and have no time limit. */
export function postgresConnections(url: string, { owner }: { owner: boolean }): Connections {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: TIMEOUT_MS,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    types,
    ...(owner ? {} : { query_timeout: TIMEOUT_MS, pipeline: true, onConnect: setUp }),
  })
  // A lost connection fails the query that meets it. Without listeners it would end the process too.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
  return { connect: async () => connectionOf(await pool.connect()), end: () => pool.end() }
}

/**
 * A pooler lends a session for one transaction at a time, so nothing may be left in it or expected of it. It gives
 * itself away by greeting the client with a process id that is not the session's.
 */
async function setUp(client: pg.ClientBase): Promise<void> {
  client.on('error', () => {})
  const { rows } = await client.query('select pg_backend_pid() as pid')
  const scope = rows[0].pid === (client as { processID?: number }).processID ? 'session' : 'local'
  const setup = await setupOf({ query: (text) => client.query(text) }, scope)
  const limited = `set ${scope} idle_in_transaction_session_timeout = ${TIMEOUT_MS}; ${setup}`
  if (scope === 'session') return void (await client.query(limited))
  // Tried once by itself, so that a pooler which allows no transactions is heard to say so.
  await client.query(`begin; ${limited}`)
  await client.query('commit')
  pooledSetups.set(client, limited)
}

function connectionOf(client: pg.PoolClient): Connection {
  const direct = guarded(client)
  const setup = pooledSetups.get(client)
  if (setup === undefined) return direct
  return {
    release: direct.release,
    setup,
    async query(text: string, parameters: readonly unknown[], name?: string): Promise<QueryResult> {
      if (name === undefined) return direct.query(text, parameters)
      // All three are sent at once. After a failure, the commit rolls back.
      const sent = [direct.query(`begin; ${setup}`, []), direct.query(text, parameters), direct.query('commit', [])]
      await Promise.allSettled(sent)
      return (await Promise.all(sent))[1] as QueryResult
    },
  }
}

/** After a time-out a session may be left inside a transaction, where later writes would seem committed. So it is dropped. */
function guarded(client: pg.PoolClient): Connection {
  let fault: unknown
  return {
    async query(text: string, parameters: readonly unknown[], name?: string): Promise<QueryResult> {
      if (fault) throw fault
      // The driver's query lingers until a full collection, so it is left holding neither values nor rows.
      const values = [...parameters]
      try {
        const result = await client.query({ name, text, values })
        const { rows, rowCount } = Array.isArray(result) ? result.at(-1) : result
        values.length = 0
        return { rows: rows.splice(0), rowCount }
      } catch (error) {
        if (!(error instanceof pg.DatabaseError && error.severity === 'ERROR')) fault = error
        throw error
      }
    },
    release: () => client.release(fault !== undefined),
  }
}
