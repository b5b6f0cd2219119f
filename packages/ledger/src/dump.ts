import { CordonError } from '@cordon/protocol'
import type { Connection } from './connections.ts'
import { listTables } from './fence.ts'
import { applyMigrations, changingSchema, checkUpgraded, pendingMigrations } from './migrate.ts'
import { MIGRATIONS } from './migrations/index.ts'

const ROWS_PER_FETCH = 100
const CHARACTERS_PER_INSERT = 1_000_000
const END = 'end'

/**
 * The whole database at one instant, as lines that Postgres and PGlite can both load: the migrations, then each row as
 * its table's name, a tab and JSON, then an end mark. Rows stay text throughout, so no number loses a digit.
 */
export async function* dumpLines(owner: Connection): AsyncGenerator<string> {
  await owner.query(`begin isolation level repeatable read read only; set local cordon.tenant = '*'`, [])
  const pending = await pendingMigrations(owner)
  if (!pending.includes('0012-private')) await checkUpgraded(owner)
  yield JSON.stringify(Object.keys(MIGRATIONS).filter((name) => !pending.includes(name)))
  for (const table of await listTables(owner)) {
    await owner.query(`declare dump cursor for select row_to_json(t.*)::text as json from ${table} t`, [])
    for (let count = ROWS_PER_FETCH; count === ROWS_PER_FETCH; ) {
      const { rows } = await owner.query(`fetch ${ROWS_PER_FETCH} from dump`, [])
      for (const { json } of rows as { json: string }[]) yield `${table}\t${json}`
      count = rows.length
    }
    await owner.query('close dump', [])
  }
  await owner.query('commit', [])
  yield END
}

/**
 * Loads a dump into a database that has no tables of ours, and then migrates it. All of it commits or none does.
 * `beforeCommit` runs once the dump has proved whole.
 */
export async function loadDump(
  owner: Connection,
  lines: AsyncIterableIterator<string>,
  beforeCommit: () => Promise<void>,
): Promise<void> {
  await changingSchema(owner, async () => {
    if ((await pendingMigrations(owner)).length < Object.keys(MIGRATIONS).length)
      throw new CordonError('conflict', 'this database is in use already; restore into a new one')
    await applyMigrations(owner, knownMigrations((await lines.next()).value))
    await insertRows(owner, lines)
    await advanceSequences(owner)
    await applyMigrations(owner, await pendingMigrations(owner))
    // They were published to a stream that the backup does not hold.
    await owner.query('delete from published', [])
    await beforeCommit()
  })
}

function knownMigrations(line: string | undefined): string[] {
  if (line === undefined) throw cutShort()
  const names: string[] = JSON.parse(line)
  if (names.every((name) => Object.hasOwn(MIGRATIONS, name))) return names
  throw new CordonError('invalid_request', 'the backup is from a newer version of cordon; upgrade cordon')
}

async function insertRows(owner: Connection, lines: AsyncIterable<string>): Promise<void> {
  const tables = await listTables(owner)
  let [table, batch, isWhole] = ['', '', false]
  for await (const line of lines) {
    const [name = '', row] = line.split('\t', 2)
    isWhole = line === END
    if (!(isWhole || tables.includes(name))) throw new CordonError('invalid_request', 'the backup is damaged')
    if (batch && (name !== table || batch.length > CHARACTERS_PER_INSERT)) {
      const rows = `json_populate_recordset(null::${table}, $1::text::json)`
      await owner.query(`insert into ${table} overriding system value select * from ${rows}`, [`[${batch.slice(1)}]`])
      batch = ''
    }
    table = name
    if (row) batch += `,${row}`
  }
  if (!isWhole) throw cutShort()
}

async function advanceSequences(owner: Connection): Promise<void> {
  const { rows } = await owner.query(
    `select format('select setval(pg_get_serial_sequence(%L, %L), max(%I)) from %I', table_name, column_name,
       column_name, table_name) as statement
     from information_schema.columns where table_schema = current_schema() and table_name = any($1) and is_identity = 'YES'`,
    [await listTables(owner)],
  )
  for (const { statement } of rows as { statement: string }[]) await owner.query(statement, [])
}

function cutShort(): CordonError {
  return new CordonError('invalid_request', 'the backup is cut short')
}
