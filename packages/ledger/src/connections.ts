import { CordonError } from '@cordon/protocol'
import type { PostgresPool } from 'kysely'

export interface QueryResult {
  rows: unknown[]
  rowCount: number | null
}

/**
 * One session. With no parameters, `query` takes several statements. A statement with a `name` is a transaction by
 * itself, which a server parses only once if it can.
 */
export interface Connection {
  query(text: string, parameters: readonly unknown[], name?: string): Promise<QueryResult>
  release(): void
  /** What each transaction must begin with, where the session is shared with others. */
  setup?: string
}

/** What Postgres and PGlite have in common. */
export interface Connections {
  connect(): Promise<Connection>
  end(): Promise<void>
}

function unavailable(cause: unknown): never {
  throw new CordonError('unavailable', 'the ledger is unavailable', { cause })
}

/** Throws the fault for a database that cannot be reached at the start. Unlike a later one, it names the cause. */
export function cannotOpen(cause: NodeJS.ErrnoException): never {
  if (cause instanceof CordonError) throw cause
  throw new CordonError('unavailable', `cannot open the database: ${cause.message || cause.code}`, { cause })
}

/** Runs one statement that is prepared once for each session. */
export function preparing(connections: Connections): <Row>(text: string, parameters?: unknown[]) => Promise<Row[]> {
  const names = new Map<string, string>()
  return async <Row>(text: string, parameters: unknown[] = []): Promise<Row[]> => {
    if (!names.has(text)) names.set(text, `cordon_${names.size}`)
    const connection = await connections.connect().catch(unavailable)
    try {
      return (await connection.query(text, parameters, names.get(text))).rows as Row[]
    } catch (error) {
      return unavailable(error)
    } finally {
      connection.release()
    }
  }
}

/**
 * The pool that Kysely expects. A connection is taken for one transaction, which begins with its first statement. Every
 * fault of the database becomes `unavailable`, with the driver's as its cause.
 */
export function kyselyPool(connections: Connections): PostgresPool {
  const connect = async (): Promise<unknown> => {
    const connection = await connections.connect().catch(unavailable)
    let begin = `begin; ${connection.setup ?? ''};`
    return {
      release: connection.release,
      async query(text: string, parameters: readonly unknown[]): Promise<QueryResult & { command: string }> {
        const sent = connection.query(begin + text, parameters)
        begin = ''
        const { rows, rowCount } = await sent.catch(unavailable)
        // Kysely passes a row count on only for a command that changes rows.
        return { rows, rowCount: rowCount ?? 0, command: 'UPDATE' }
      },
    }
  }
  return { connect, end: connections.end } as PostgresPool
}

/** Whether a statement failed for a value that is malformed, breaks a constraint or is too large, and so was rolled back. */
export function isBadValue(error: unknown): boolean {
  return /^(?:22|23|54)\w{3}$/.test((error as { cause?: { code?: string } }).cause?.code ?? '')
}
