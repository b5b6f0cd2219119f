import { CordonError } from '@cordon/protocol'
import type { Connection } from '../connections.ts'
import { asPlatform, changingSchema } from '../migrate.ts'
import type { Vault } from '../vault.ts'
import { Conversion, type Row, STEPS, type Step } from './steps.ts'

const ROWS_PER_BATCH = 500
const BYTES_PER_BATCH = 8 * 1024 * 1024

/**
 * Encrypts what was stored in format 1. Each batch commits together with the place that it reached, so an upgrade that
 * is cut short goes on from there, and two that run at once take turns.
 */
export async function upgradeStored(owner: Connection, vault: Vault): Promise<void> {
  if ((await owner.query('select from upgrades', [])).rows.length === 0) return
  await asPlatform(owner, () => checkKeys(owner, vault))
  for (let isDone = false; !isDone; )
    await changingSchema(owner, async () => {
      isDone = await convertBatch(owner, vault)
    })
  await removeRemains(owner)
  await owner.query('delete from upgrades', [])
}

/** Under another fabric's keys, the upgrade would make everything unreadable to this one. */
async function checkKeys(owner: Connection, vault: Vault): Promise<void> {
  const { rows } = await owner.query(
    `(select tenant, key as encrypted from run_keys limit 1)
     union all (select tenant, source from policies where source is not null limit 1)
     union all (select tenant, answer from evidence where answer <> 'allow' limit 1) limit 1`,
    [],
  )
  try {
    vault.aliases('')
    for (const { tenant, encrypted } of rows as { tenant: string; encrypted: string }[])
      vault.keys.decrypt(tenant, encrypted)
  } catch (cause) {
    const message = "the upgrade encrypts what is stored, and needs this database's own keys; set CORDON_KEYS"
    throw new CordonError('invalid_setting', message, { cause })
  }
}

/** Says whether all is converted. */
async function convertBatch(owner: Connection, vault: Vault): Promise<boolean> {
  const [place] = (await owner.query('select step, after from upgrades', [])).rows as { step: number; after: string }[]
  const step = place && STEPS[place.step]
  if (!step) return true
  const rows = await readBatch(owner, step, JSON.parse(place.after))
  const conversion = new Conversion(owner, vault)
  const changed: Row[] = []
  for (const row of rows) {
    const values = await step.convert(row, conversion)
    if (values) changed.push({ ...values, place_on_disk: row.place_on_disk })
  }
  await update(owner, step.table, changed)
  await conversion.save()
  const last = rows.at(-1)
  const next = last ? [place.step, JSON.stringify(step.key.map((name) => last[name]))] : [place.step + 1, null]
  await owner.query('update upgrades set step = $1, after = $2', next)
  return false
}

async function readBatch(
  owner: Connection,
  { table, key, weight = '1' }: Step,
  after: unknown[] | null,
): Promise<Row[]> {
  const past = after ? `where (${key}) > (${key.map((_, index) => `$${index + 1}`)})` : ''
  const { rows } = await owner.query(
    `select * from (
       select *, sum(weight) over (order by ${key}) - weight as before from (
         select *, ctid::text as place_on_disk, coalesce(${weight}, 0) as weight from ${table} ${past}
         order by ${key} limit ${ROWS_PER_BATCH}
       ) as page
     ) as weighed where before < ${BYTES_PER_BATCH} order by ${key}`,
    after ?? [],
  )
  return rows as Row[]
}

async function update(owner: Connection, table: string, rows: Row[]): Promise<void> {
  if (rows.length === 0) return
  const columns = Object.keys(rows[0] as Row).filter((name) => name !== 'place_on_disk')
  await owner.query(
    `update ${table} t set ${columns.map((name) => `${name} = given.${name}`)}
     from json_array_elements($1::text::json) as item, json_populate_record(null::${table}, item) as given
     where t.ctid = any($2::text[]::tid[]) and t.ctid = (item ->> 'place_on_disk')::tid`,
    [JSON.stringify(rows), rows.map((row) => row.place_on_disk)],
  )
}

/** Old versions of rows, the planner's samples and the files of the write-ahead log still hold the clear text. */
async function removeRemains(owner: Connection): Promise<void> {
  await owner.query(`vacuum (full, analyze) ${STEPS.map(({ table }) => table)}, upgrades`, [])
  await owner.query('vacuum full pg_statistic', [])
  const { rows } = await owner.query(`select from pg_roles where rolname = current_user and rolsuper`, [])
  if (rows.length === 0) return
  // A file is reused without being cleared, and a switch clears the rest of the current one. So the present file is
  // left, all are made spare, and then each is passed through.
  const nextFile = 'update upgrades set step = step; select pg_switch_wal()'
  await owner.query(nextFile, [])
  await owner.query('checkpoint', [])
  for (const _file of (await owner.query('select name from pg_ls_waldir()', [])).rows) await owner.query(nextFile, [])
  await owner.query('checkpoint', [])
}
