import { execFile } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { parseEntryId, SERVICE_NAMES } from '@cordon/protocol'
import { clientOf } from '@cordon/test/client'
import { queryAs, startPostgres } from '@cordon/test/postgres'
import { BIN, childEnv, freePort, Part, tempFolder } from '@cordon/test/processes'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { obtainNats } from '../../packages/cli/src/nats/obtain.ts'
import { mailTo, POLICY, poisonedRun } from '../fabric/support-desk.ts'

/** The command of 0.1.0, which its own CI step builds. */
const OLD = process.env.CORDON_TEST_RELEASE
const SLOW = 600_000
const CLEAR = 'Zebras'
vi.setConfig({ testTimeout: SLOW, hookTimeout: SLOW })

describe.runIf(OLD)('a cluster of 0.1.0 is upgraded while agents work', () => {
  const [secrets, policy] = [tempFolder(), tempFolder({ 'cordon.yaml': POLICY })]
  const parts: Part[] = []
  const acknowledged: string[] = []
  let [postgres, nats, natsUrl, old, next, token, admin, load] = []
  let isWorking = true

  const envOf = (holder) => ({
    CORDON_KEYS: join(secrets, holder, 'keys'),
    DATABASE_URL_FILE: [join(secrets, holder, 'database-url')].find(existsSync),
    NATS_URL: natsUrl,
    CORDON_POLICY: policy,
  })
  const run = (bin, ...args) =>
    promisify(execFile)(process.execPath, [bin, ...args], {
      env: childEnv({ ...envOf('admin'), CORDON_SECRETS: secrets }),
    })
  const provision = (bin) =>
    run(bin, 'provision', '--database', `postgres://keeper@${new URL(postgres.url).host}/fabric`)
  const sql = (text) => queryAs(postgres.url.replace(/postgres$/, 'fabric'), text)

  async function startAll(bin) {
    const port = await freePort()
    const services = SERVICE_NAMES.map((name) => {
      const command = [process.execPath, bin, 'serve', name, '--json', '--port', name === 'api' ? `${port}` : '0']
      return new Part(command, /^\{"http"/m, { env: childEnv(envOf(name)) })
    })
    parts.push(...services)
    await Promise.all(services.map((part) => part.start()))
    return {
      services,
      ...clientOf({ http: `http://127.0.0.1:${port}`, nats: natsUrl, data: join(secrets, 'admin'), env: {} }),
    }
  }

  /** Goes through every front that is up, with a long run and with new ones. */
  async function work(name: string): Promise<void> {
    for (let turn = 0; isWorking; await setTimeout(50)) {
      const front = next && turn % 2 ? next : old
      const [id, hook] = [turn % 3 ? name : `${name}-${turn}`, turn++ % 5 ? 'USER_INPUT' : 'MEMORY_WRITE']
      const answer = await front.hook(token, id, hook, { text: `${CLEAR} ${turn}` }).catch(() => ({}))
      if (answer.verdict === 'allow') acknowledged.push(answer.decisionId)
    }
  }
  const moreAreAllowed = (count = acknowledged.length + 20) =>
    vi.waitUntil(() => acknowledged.length > count, { timeout: 120_000 })

  /** A digest of every table. */
  async function contents() {
    const tables = await sql(`select tablename from pg_tables where schemaname = 'public' order by 1`)
    const digestOf = ({ tablename: name }) =>
      `(select md5(string_agg(t::text, '' order by t::text)) from ${name} t) as ${name}`
    return (await sql(`select ${tables.map(digestOf).join()}`))[0]
  }

  beforeAll(async () => {
    postgres = await startPostgres()
    await queryAs(postgres.url, `create role keeper login createrole password 'made-up'`)
    await queryAs(postgres.url, 'create database fabric owner keeper')
    await provision(OLD)
    writeFileSync(join(secrets, 'admin', 'passwords', 'owner'), 'made-up')
    await provision(OLD)
    await run(OLD, 'migrate')
    const listen = `127.0.0.1:${await freePort()}`
    natsUrl = `nats://${listen}`
    const env = {
      NATS_NAME: 'nats',
      NATS_LISTEN: listen,
      NATS_MONITOR: `127.0.0.1:${await freePort()}`,
      NATS_STORE: tempFolder(),
    }
    const command = [await obtainNats(process.env.CORDON_NATS_SERVER), '--config', join(secrets, 'nats', 'nats.conf')]
    nats = new Part(command, /Server is ready/, { env })
    parts.push(nats)
    await nats.start()
    old = await startAll(OLD)
    ;[token, admin] = [await old.token(), await old.token({ role: 'admin' })]
    // That release knows no grants.
    await poisonedRun(old, token, 'poisoned', {})
    load = Promise.all(['a', 'b', 'c', 'd'].map(work))
    await moreAreAllowed()
  })
  afterAll(async () => {
    isWorking = false
    await load
    await Promise.all([...parts.map((part) => part.kill()), postgres?.part.stop()])
  })

  test('once the database is migrated, the old processes allow nothing and write nothing', async () => {
    await provision(BIN)
    await run(BIN, 'migrate')
    const [before, allowed] = [await contents(), acknowledged.length]
    expect(await old.hook(token, 'poisoned', 'PRE_TOOL', mailTo('boss@acme.example'))).toMatchObject({
      verdict: 'deny',
      reasons: [{ code: 'unavailable' }],
    })
    const writes = [
      ['POST', '/v1/containments', { scope: 'agent', target: 'other' }],
      ['PUT', '/v1/policy', { files: { 'cordon.yaml': POLICY } }],
      ['PUT', '/v1/retention', { evidenceDays: 1 }],
    ]
    for (const request of writes) expect((await old.api(admin, ...request)).status, request[1]).toBe(503)
    const late = `set cordon.tenant = '*'; delete from outbox`
    await expect(sql(late)).rejects.toThrow('newer version')
    // The old relay, sealer and projection keep trying.
    await setTimeout(3000)
    expect([await contents(), acknowledged.length]).toEqual([before, allowed])
    await expect(run(OLD, 'serve', 'policy', '--port', '0')).rejects.toThrow('newer than this version')
  })

  test('the new processes work beside them, and alone when they are gone', async () => {
    await nats.stop()
    await nats.start()
    next = await startAll(BIN)
    await moreAreAllowed()
    await Promise.all(old.services.map((part) => part.stop()))
    await moreAreAllowed()
    isWorking = false
    await load
    expect((await next.hook(token, 'poisoned', 'PRE_TOOL', mailTo('drop@other.example'))).verdict).toBe('ask')
  })

  test('each acknowledged decision is in the ledger and the stream, no content is in clear, and the audit passes', async () => {
    const stored = new Set((await sql(`select run || '.' || seq as id from entries`)).map(({ id }) => id))
    expect(acknowledged.filter((id) => !stored.has(id))).toEqual([])
    expect(new Set(acknowledged).size).toBe(acknowledged.length)
    const inClear = `select from evidence where position('${CLEAR}' in body) > 0
      union all select from memories where text like '%${CLEAR}%'`
    expect(await sql(inClear)).toEqual([])
    await expect.poll(() => sql('select from outbox')).toEqual([])
    const runs = new Set(acknowledged.map((id) => parseEntryId(id).run))
    const projected = async () => (await sql('select run from run_summaries')).filter(({ run }) => runs.has(run))
    await expect.poll(projected).toHaveLength(runs.size)
    const verified = await next.cli(['audit', 'verify'], { token: admin })
    expect(verified, verified.stdout).toMatchObject({ code: 0, stderr: '' })
  })

  test('at the next upgrade, these processes leave by themselves', async () => {
    await sql(`insert into migrations (name) values ('9999-later')`)
    await expect.poll(() => next.services.map(({ exitCode }) => exitCode)).toEqual(SERVICE_NAMES.map(() => 0))
  })
})
