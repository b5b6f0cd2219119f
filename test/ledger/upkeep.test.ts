import { randomBytes } from 'node:crypto'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { appendBatch, linkAfter, openDatabase, START } from '@cordon/ledger'
import { tempFolder } from '@cordon/test/processes'
import { expect, onTestFinished, test } from 'vitest'

const MB = 1024 * 1024

const megabytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0) / MB,
    0,
  )

test("PGlite's log stays bounded while it runs, and space returns once evidence is removed", async () => {
  const folder = tempFolder()
  const db = await openDatabase({ folder }, { migrate: true })
  onTestFinished(db.close)
  const [empty, evidence] = [megabytesIn(join(folder, 'base')), { bytes: randomBytes(4 * MB), size: 4 * MB }]
  for (let n = 0; n < 40; n++) {
    const link = linkAfter(START, { tenant: 'acme', run: `run${n}`, at: 1, actor: 'agent', notes: [] })
    expect(await appendBatch(db, [{ ...link, evidence }])).toEqual(['appended'])
    await setImmediate()
  }
  await expect.poll(() => megabytesIn(join(folder, 'pg_wal'))).toBeLessThan(130)
  expect(megabytesIn(join(folder, 'base')) - empty).toBeGreaterThan(160)

  await db.tenant('acme', (tx) => tx.deleteFrom('evidence').where('run', '<>', 'run39').execute())
  await expect.poll(() => megabytesIn(join(folder, 'base')) - empty).toBeLessThan(16)
})
