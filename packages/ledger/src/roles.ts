import { randomBytes } from 'node:crypto'
import type { Connection } from './connections.ts'
import { listTables, SCHEMA_VERSION } from './fence.ts'

/** What migrations call the role that services work in. */
const WRITTEN_AS = 'cordon_service'
/** The first migration opens by making a role that a whole server would share. The migrator does that part itself. */
const ROLE_PREAMBLE = /^-- Roles belong to the cluster.*?(?=grant select on migrations)/s

/** The role that this database's tables are granted to. It has no row if their owner could not make one. */
const SERVICE_ROLE = `
  select distinct rolname from pg_class, aclexplode(relacl) join pg_roles on pg_roles.oid = grantee
  where pg_class.oid = to_regclass('tenants') and rolname ~ '^${WRITTEN_AS}(_[0-9a-f]{8})?$'`

/**
 * The statement that readies a session, or one transaction, for a service's work. An owner or a superuser would pass
 * through row-level security, so it steps down. A login with rights of its own is no member of the role, and stays.
 */
export async function setupOf(connection: Pick<Connection, 'query'>, scope: 'session' | 'local'): Promise<string> {
  const { rows } = await connection.query(`${SERVICE_ROLE} and pg_has_role(pg_roles.oid, 'member')`, [])
  const [own] = rows as { rolname: string }[]
  return `set ${scope} role ${own?.rolname ?? 'none'}; set ${scope} cordon.schema = ${SCHEMA_VERSION};
    select set_config('synchronous_commit', 'on', ${scope === 'local'}) where current_setting('synchronous_commit') = 'off'`
}

/**
 * Runs migrations, granting to a role that no other database uses, so that fabrics on one server cannot read each
 * other. Where there can be no role, services work as the owner, and row-level security is made to bind the owner too.
 */
export async function runWithServiceRole(owner: Connection, migrations: string[]): Promise<void> {
  const role = await serviceRole(owner)
  for (const migration of migrations)
    await owner.query(migration.replace(ROLE_PREAMBLE, '').replaceAll(WRITTEN_AS, role ?? 'current_user'), [])
  if (role) return
  for (const table of await listTables(owner)) await owner.query(`alter table ${table} force row level security`, [])
}

async function serviceRole(owner: Connection): Promise<string | undefined> {
  const { rows } = await owner.query(
    `select (${SERVICE_ROLE}) as role, to_regclass('tenants') is null as "isNew", rolsuper or rolcreaterole as "mayCreate"
     from pg_roles where rolname = current_user`,
    [],
  )
  const { role, isNew, mayCreate } = rows[0] as { role: string | null; isNew: boolean; mayCreate: boolean }
  return role ?? (isNew && mayCreate ? createRole(owner) : undefined)
}

/** The first database on a server gets the plain name. */
async function createRole(owner: Connection, name: string = WRITTEN_AS): Promise<string> {
  try {
    await owner.query(`savepoint role; create role ${name} nologin; grant ${name} to current_user`, [])
    return name
  } catch (error) {
    // Taken already, or by a migration of another database that was under way.
    if (!['42710', '23505'].includes((error as { code: string }).code)) throw error
    await owner.query('rollback to role', [])
    return createRole(owner, `${WRITTEN_AS}_${randomBytes(4).toString('hex')}`)
  }
}
