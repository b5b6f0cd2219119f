import { CordonError } from '@cordon/protocol'
import type { Connection } from './connections.ts'
import { fenceOlderVersions, lockTables, SCHEMA_VERSION } from './fence.ts'
import { MIGRATIONS } from './migrations/index.ts'
import { runWithServiceRole } from './roles.ts'

const DEADLOCK = '40P01'
const TRIES = 30

/** The migrations that the database lacks. Throws if it has one that this version does not know. */
export async function pendingMigrations(connection: Connection): Promise<string[]> {
  const { rows: tables } = await connection.query(`select 1 where to_regclass('migrations') is not null`, [])
  const { rows } = tables.length > 0 ? await connection.query('select name from migrations', []) : { rows: [] }
  const applied = (rows as { name: string }[]).map(({ name }) => name)
  const unknown = applied.find((name) => !Object.hasOwn(MIGRATIONS, name))
  if (unknown) {
    const message = `the database is newer than this version of cordon (it has migration ${unknown}); upgrade cordon`
    throw new CordonError('invalid_setting', message)
  }
  return Object.keys(MIGRATIONS).filter((name) => !applied.includes(name))
}

/** Applies all pending migrations or none. Replicas that start together wait for the first. */
export async function migrate(owner: Connection, tries: number = TRIES): Promise<void> {
  try {
    await changingSchema(owner, async () => applyMigrations(owner, await pendingMigrations(owner)))
  } catch (error) {
    // Services that still run take the tables in other orders.
    if ((error as { code?: string }).code !== DEADLOCK) throw error
    if (tries === 1)
      throw new CordonError('conflict', 'running services keep the tables busy; stop them, and migrate again')
    await migrate(owner, tries - 1)
  }
}

/** Runs `work` in one transaction that sees every tenant's rows, also where row-level security binds the owner. */
export async function asPlatform<T>(owner: Connection, work: () => Promise<T>): Promise<T> {
  await owner.query(`begin; set local cordon.tenant = '*'; set local cordon.schema = ${SCHEMA_VERSION}`, [])
  try {
    const result = await work()
    await owner.query('commit', [])
    return result
  } catch (error) {
    await owner.query('rollback', []).catch(() => {})
    throw error
  }
}

/** Runs `work` in one transaction, and never beside another that changes the schema. */
export function changingSchema(owner: Connection, work: () => Promise<void>): Promise<void> {
  return asPlatform(owner, async () => {
    await owner.query('select pg_advisory_xact_lock(0, 0)', [])
    await work()
  })
}

/** Applies these migrations, in the caller's transaction. */
export async function applyMigrations(owner: Connection, names: string[]): Promise<void> {
  if (names.length === 0) return
  await checkMayMigrate(owner)
  await lockTables(owner)
  await owner.query('create table if not exists migrations (name text primary key, at timestamptz default now())', [])
  await runWithServiceRole(
    owner,
    names.map((name) => MIGRATIONS[name] as string),
  )
  await owner.query('insert into migrations (name) select unnest($1::text[])', [names])
  await fenceOlderVersions(owner)
}

async function checkMayMigrate(connection: Connection): Promise<void> {
  const { rows } = await connection.query(
    `select session_user as login from (select to_regclass('migrations') as migrations) as found
     where not coalesce(has_schema_privilege(session_user, current_schema(), 'create'), false)
       or not pg_has_role(session_user, (select relowner from pg_class where oid = migrations), 'usage')`,
    [],
  )
  const [unfit] = rows as { login: string }[]
  if (!unfit) return
  const problem = `the database lacks migrations, and ${unfit.login} may not change its tables`
  throw new CordonError('invalid_setting', `${problem}; run "cordon migrate" as the database's owner`)
}

/** Throws unless the schema is the one that this version expects, and row-level security binds this login's work. */
export async function checkSchema(connection: Connection): Promise<void> {
  const [missing] = await pendingMigrations(connection)
  if (missing) {
    await checkMayMigrate(connection)
    throw new CordonError('invalid_setting', `the database lacks migration ${missing}; run "cordon migrate"`)
  }
  await checkUpgraded(connection)
  const { rows } = await connection.query(`select 1 where row_security_active('entries')`, [], 'cordon_isolation')
  if (rows.length === 0) {
    const advice = "use the owner's login, or one that `cordon provision` made"
    throw new CordonError('invalid_setting', `this database login bypasses row-level security; ${advice}`)
  }
}

export async function checkUpgraded(connection: Connection): Promise<void> {
  if ((await connection.query('select from upgrades', [])).rows.length === 0) return
  const advice = 'run "cordon migrate" or "cordon up"'
  throw new CordonError('invalid_setting', `the upgrade of what is stored has not finished; ${advice}`)
}
