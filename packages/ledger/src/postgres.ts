import pg from 'pg'
import { type Connection, type Connections, type QueryResult, SESSION_SETUP } from './connections.ts'

const POOL_SIZE = 8
const TIMEOUT_MS = 20_000

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, Number)

/** Connections to a Postgres server. Those of the `owner` keep the login's rights and have no time limit. */
export function postgresConnections(url: string, { owner }: { owner: boolean }): Connections {
  const limits = { query_timeout: TIMEOUT_MS, idle_in_transaction_session_timeout: TIMEOUT_MS }
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    connectionTimeoutMillis: TIMEOUT_MS,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    types,
    ...(owner ? {} : { ...limits, onConnect: (client: pg.ClientBase) => client.query(SESSION_SETUP) }),
  })
  // A lost connection fails the query that meets it. Without listeners it would end the process too.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
  return { connect: async () => guarded(await pool.connect()), end: () => pool.end() }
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
