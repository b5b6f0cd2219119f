import type { Connection } from './connections.ts'
import { MIGRATIONS } from './migrations/index.ts'

/** How many migrations this version knows. Each of its transactions says so in the setting `cordon.schema`. */
export const SCHEMA_VERSION = Object.keys(MIGRATIONS).length

/** A row is added to these only together with a change to `runs`, so an append pays for one check. */
const APPENDED = ['entries', 'evidence', 'outbox']

const REFUSE = `create or replace function refuse_outdated() returns trigger language plpgsql as $$ begin
  raise 'the database was migrated by a newer version of cordon; stop this process';
end $$`

/** The tables that hold tenants' rows, in the order in which they were made. */
export async function listTables(owner: Connection): Promise<string[]> {
  const { rows } = await owner.query(
    `select c.oid::regclass::text as name from pg_class c join pg_policy p on p.polrelid = c.oid
     where relnamespace = current_schema()::regnamespace and polname = 'tenant' order by c.oid`,
    [],
  )
  return (rows as { name: string }[]).map(({ name }) => name)
}

/** Waits for the work that running processes have begun, and holds back the rest until the caller commits. */
export async function lockTables(owner: Connection): Promise<void> {
  const tables = await listTables(owner)
  if (tables.length > 0) await owner.query(`lock table ${tables.join()}`, [])
}

/**
 * Has the database refuse every write by a process that knows fewer migrations than it has. A process checks the schema
 * only when it starts, and cannot know what its writes mean to a later one. Every process names a tenant, and a person
 * at a console need not, so the fence leaves that person alone.
 */
export async function fenceOlderVersions(owner: Connection): Promise<void> {
  const { rows } = await owner.query('select count(*)::integer as version from migrations', [])
  const isOutdated = `current_setting('cordon.tenant', true) <> ''
    and concat('0', current_setting('cordon.schema', true))::integer < ${(rows[0] as { version: number }).version}`
  const triggers = (await listTables(owner)).map(
    (table) => `create or replace trigger fence before ${APPENDED.includes(table) ? '' : 'insert or'} update or delete
      on ${table} for each statement when (${isOutdated}) execute function refuse_outdated()`,
  )
  await owner.query([REFUSE, ...triggers].join(';\n'), [])
}
