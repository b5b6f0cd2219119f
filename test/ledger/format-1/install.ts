import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { asOwner } from '@cordon/ledger'
import { createKeys, writeKeyFile } from '@cordon/runtime'
import { tempFolder } from '@cordon/test/processes'
import { MIGRATIONS } from '../../../packages/ledger/src/migrations/index.ts'

export const FIXTURE = 'test/ledger/format-1'
export const FACTS = JSON.parse(readFileSync(`${FIXTURE}/facts.json`, 'utf8'))

/** Makes a data folder as 0.1.0 left it, with its database in PGlite or at `url`. Nothing is migrated. */
export async function installFormat1(url?: string): Promise<string> {
  const data = tempFolder()
  const [header, names, ...rows] = gunzipSync(readFileSync(`${FIXTURE}/cordon.backup`))
    .toString()
    .split('\n')
  await createKeys(join(data, 'keys'))
  for (const [purpose, keys] of Object.entries(JSON.parse(header).keys))
    await writeKeyFile(join(data, 'keys'), purpose, keys)
  const tables = new Map<string, string[]>()
  for (const [table, row] of rows.map((line) => line.split('\t')))
    if (row) tables.set(table, [...(tables.get(table) ?? []), row])
  await asOwner(url ? { url } : { folder: join(data, 'postgres') }, async (owner) => {
    await owner.query('create table migrations (name text primary key, at timestamptz default now())', [])
    for (const name of JSON.parse(names))
      await owner.query(`${MIGRATIONS[name]}; insert into migrations values ('${name}')`, [])
    for (const [table, some] of tables)
      await owner.query(
        `insert into ${table} overriding system value select * from json_populate_recordset(null::${table}, $1::text::json)`,
        [`[${some}]`],
      )
    for (const sequence of ['approvals_place', 'memories_n', 'policies_id'])
      await owner.query(`select setval('${sequence}_seq', 1)`, [])
  })
  return data
}
