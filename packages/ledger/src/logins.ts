import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto'
import { CordonError } from '@cordon/protocol'
import pg from 'pg'
import type { Connection } from './connections.ts'

export type TableRights = Record<string, readonly ('select' | 'insert' | 'update' | 'delete')[]>

/** A database login that owns nothing, so that row-level security binds it. */
export interface Login {
  name: string
  /** In ASCII. */
  password: string
  tables: TableRights
  functions: string[]
}

const SCRAM_ROUNDS = 4096
const INSUFFICIENT_PRIVILEGE = '42501'

/** Gives each login these rights and no others. It is one transaction, so a running service never meets a gap. */
export async function grantLogins(owner: Connection, logins: Login[]): Promise<void> {
  const { rows } = await owner.query(
    'select current_schema() as schema, array_agg(rolname::text) as roles from pg_roles',
    [],
  )
  const { schema, roles } = rows[0] as { schema: string; roles: string[] }
  const statements = logins.flatMap((login) => statementsFor(login, pg.escapeIdentifier(schema), roles))
  await owner.query(['select pg_advisory_xact_lock(0, 0)', ...statements].join(';\n'), []).catch((cause) => {
    if (cause.code !== INSUFFICIENT_PRIVILEGE) throw cause
    const advice = 'give the owner CREATEROLE, and the database a name that no other owner has used on this server'
    throw new CordonError('invalid_setting', `cannot make the services' logins (${cause.message}); ${advice}`)
  })
}

function statementsFor({ name, password, tables, functions }: Login, schema: string, roles: string[]): string[] {
  const role = pg.escapeIdentifier(name)
  return [
    `${roles.includes(name) ? 'alter' : 'create'} role ${role} login password '${scramVerifier(password)}'`,
    `grant usage on schema ${schema} to ${role}`,
    `revoke all on all tables in schema ${schema} from ${role}`,
    `revoke all on all routines in schema ${schema} from ${role}`,
    ...Object.entries(tables).map(([table, rights]) => `grant ${rights.join()} on ${table} to ${role}`),
    ...functions.map((routine) => `grant execute on function ${routine} to ${role}`),
  ]
}

/** What Postgres stores for a password (RFC 5803). Sent in its place, it keeps the password out of the server's log. */
function scramVerifier(password: string): string {
  const salt = randomBytes(16)
  const salted = pbkdf2Sync(password, salt, SCRAM_ROUNDS, 32, 'sha256')
  const keyFor = (use: string): Buffer => createHmac('sha256', salted).update(use).digest()
  const stored = createHash('sha256').update(keyFor('Client Key')).digest('base64')
  return `SCRAM-SHA-256$${SCRAM_ROUNDS}:${salt.toString('base64')}$${stored}:${keyFor('Server Key').toString('base64')}`
}
