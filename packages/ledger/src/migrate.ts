import { CordonError } from '@cordon/protocol'
import type { Connection } from './connections.ts'
import { MIGRATIONS } from './migrations/index.ts'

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
export function migrate(owner: Connection): Promise<void> {
  return changingSchema(owner, async () => applyMigrations(owner, await pendingMigrations(owner)))
}

/** Runs `work` in one transaction, and never beside another that changes the schema. */
export async function changingSchema(owner: Connection, work: () => Promise<void>): Promise<void> {
  await owner.query('begin; select pg_advisory_xact_lock(0, 0)', [])
  try {
    await work()
    await owner.query('commit', [])
  } catch (error) {
    await owner.query('rollback', [])
    throw error
  }
}

/** Applies these migrations, in the caller's transaction. */
export async function applyMigrations(owner: Connection, names: string[]): Promise<void> {
  await owner.query('create table if not exists migrations (name text primary key, at timestamptz default now())', [])
  for (const name of names) {
    await owner.query(MIGRATIONS[name] as string, [])
    await owner.query('insert into migrations (name) values ($1)', [name])
  }
}

/** Throws unless the schema is the one that this version expects, and row-level security binds this session. */
export async function checkSchema(connection: Connection): Promise<void> {
  const [missing] = await pendingMigrations(connection)
  if (missing) throw new CordonError('invalid_setting', `the database lacks migration ${missing}; run "cordon migrate"`)
  const { rows } = await connection.query(`select 1 where row_security_active('entries')`, [])
  if (rows.length === 0) {
    const message = 'this database login bypasses row-level security; grant it the role cordon_service'
    throw new CordonError('invalid_setting', message)
  }
}
