import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { tempFolder } from '@cordon/test/processes'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { mailTo, POLICY, poisonedRun } from '../fabric/support-desk.ts'

describe.skipIf(!hasPostgres)('the ledger after a loss', () => {
  let cluster
  let token
  let admin
  const hook = (run, name, body) => cluster.hook(token, run, name, body)
  const verdictOf = async (run, to) => (await hook(run, 'PRE_TOOL', mailTo(to))).verdict
  const summarised = async (run) => (await cluster.sql('select seq from run_summaries where run = $1', [run]))[0]?.seq
  const published = async (run) => {
    const { body } = await cluster.api(admin, 'GET', '/v1/events?after=0&types=decision&limit=500')
    return body.events?.filter((event) => event.run === run).map(({ seq }) => seq)
  }

  beforeAll(async () => {
    cluster = await startCluster({ policy: POLICY, services: ['provenance', 'policy', 'incident'] })
    token = await cluster.token()
    admin = await cluster.token({ role: 'admin' })
  })
  afterAll(() => cluster?.stop())

  test('events that the stream acknowledged and lost are published again, and new ones are followed', async () => {
    const [nats, synced] = [cluster.part('nats'), join(tempFolder(), 'store')]
    await poisonedRun(cluster, token, 'kept')
    await expect.poll(() => published('kept')).toEqual([1, 2, 3])
    await nats.stop()
    cpSync(cluster.natsStore, synced, { recursive: true })
    await nats.start()
    await expect.poll(() => verdictOf('kept', 'boss@acme.example')).toBe('allow')
    await expect.poll(async () => (await hook('probe', 'USER_INPUT', { text: 'Hello' })).verdict).toBe('allow')
    await poisonedRun(cluster, token, 'lost')
    await expect.poll(() => summarised('lost')).toBe(3)
    await expect.poll(() => cluster.sql('select from outbox')).toEqual([])

    // The follower is away until the stream is as long as before, so that only its content shows the loss.
    await cluster.part('incident').stop()
    await cluster.part('relay').stop()
    await nats.kill()
    rmSync(cluster.natsStore, { recursive: true })
    cpSync(synced, cluster.natsStore, { recursive: true })
    await nats.start()
    await cluster.part('relay').start()
    await expect.poll(async () => (await hook('new', 'USER_INPUT', { text: 'Hello' })).verdict).toBe('allow')
    await expect.poll(() => cluster.sql('select from outbox')).toEqual([])
    await cluster.part('incident').start()
    await expect.poll(() => published('lost')).toEqual([1, 2, 3])
    await expect.poll(() => summarised('new')).toBeGreaterThan(0)
  })

  test('the follower looks again when its place in the stream holds another event', async () => {
    await cluster.part('incident').stop()
    await poisonedRun(cluster, token, 'skipped')
    await expect.poll(() => cluster.sql('select from outbox')).toEqual([])
    await cluster.sql('update stream_cursor set position = (select max(position) from published)')
    await cluster.part('incident').start()
    await expect.poll(() => summarised('skipped')).toBe(3)
  })

  test('a damaged snapshot neither blocks a run nor untaints it', async () => {
    const run = await poisonedRun(cluster, token)
    const saved = () => cluster.sql('select from snapshots where run = $1', [run])
    while ((await saved()).length === 0) await verdictOf(run, 'boss@acme.example')
    await cluster.part('policy').kill()
    await cluster.sql(`update snapshots set state = overlay(state placing 'AAAAAAAA' from 1)`)
    await cluster.part('policy').start()
    expect([await verdictOf(run, 'boss@acme.example'), await verdictOf(run, 'drop@other.example')]).toEqual([
      'allow',
      'ask',
    ])
  })

  test('a replica that remembers a run which the database has lost starts it again at 1', async () => {
    const run = await poisonedRun(cluster, token)
    await verdictOf(run, 'boss@acme.example')
    for (const table of ['runs', 'run_keys', 'entries', 'evidence'])
      await cluster.sql(`delete from ${table} where run = $1`, [run])
    const answer = await hook(run, 'PRE_TOOL', mailTo('drop@other.example'))
    expect(answer).toMatchObject({ verdict: 'ask', decisionId: `${run}.1` })
  })

  test('with auth down, a freeze of a credential says that its connections are still open', async () => {
    const stolen = await cluster.token({ subject: 'stolen', credential: 'laptop' })
    const connection = await cluster.connect(stolen, { reconnect: false })
    await cluster.part('auth').stop()
    const frozen = await cluster.cli(['freeze', '--credential', 'laptop'], { token: admin })
    expect(frozen).toMatchObject({ code: 1, stderr: expect.stringContaining('connections keep working') })
    expect((await cluster.hook(stolen, 'stolen', 'USER_INPUT', { text: 'Hello' })).verdict).toBe('deny')
    await cluster.part('auth').start()
    await connection.closed()
  })
})
