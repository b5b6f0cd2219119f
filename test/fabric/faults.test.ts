import { connect } from '@cordon/sdk'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { mailTo, mayMail, POLICY, poisonedRun } from './support-desk.ts'

describe.skipIf(!hasPostgres)('separate processes', () => {
  let cluster
  let token
  const verdictOf = async (run, to) => (await cluster.hook(token, run, 'PRE_TOOL', mailTo(to))).verdict
  const untilServing = () =>
    expect.poll(async () => verdictOf(await poisonedRun(cluster, token), 'boss@acme.example')).toBe('allow')
  const restartAll = async () => {
    const parts = [cluster.part('provenance'), cluster.part('policy', 0), cluster.part('policy', 1)]
    for (const part of parts) await part.kill()
    await Promise.all(parts.map((part) => part.start()))
  }

  beforeAll(async () => {
    cluster = await startCluster({
      policy: `${POLICY}  read_chart: { sink: NONE, result: { data: RESTRICTED } }`,
      services: ['provenance', 'policy', 'policy'],
    })
    token = await cluster.token()
  })
  afterAll(() => cluster?.stop())

  test('taint, grounding and spent calls survive SIGKILL, and a run whose log was cut or edited is tainted', async () => {
    const [short, long] = [await poisonedRun(cluster, token), await poisonedRun(cluster, token)]
    for (let n = 0; n < 270; n++) await cluster.hook(token, long, 'PRE_TOOL', mailTo('boss@acme.example', `c${n}`))
    await expect.poll(() => cluster.sql('select run from snapshots')).toEqual([{ run: long }])
    const [cut, edited] = [await poisonedRun(cluster, token), await poisonedRun(cluster, token)]
    await cluster.sql('delete from entries where run = $1 and seq > 1', [cut])
    await cluster.sql(`update entries set body = replace(body, 'UNTRUSTED_EXTERNAL', 'RECORD') where run = $1`, [
      edited,
    ])
    await restartAll()

    for (const run of [short, long])
      expect([await verdictOf(run, 'boss@acme.example'), await verdictOf(run, 'drop@other.example')]).toEqual([
        'allow',
        'ask',
      ])
    expect((await cluster.hook(token, long, 'PRE_TOOL', mailTo('boss@acme.example', 'c3'))).verdict).toBe('deny')
    for (const run of [cut, edited]) expect(await verdictOf(run, 'drop@other.example')).toBe('ask')
  })

  test('after SIGKILL a prompt does not start its run anew, and a retry from before a snapshot is known', async () => {
    const [run, other] = [await poisonedRun(cluster, token), await poisonedRun(cluster, token)]
    const first = { ...mailTo('boss@acme.example'), eventId: 'first' }
    const answer = await cluster.hook(token, run, 'PRE_TOOL', first)
    for (let n = 0; n < 270; n++)
      await cluster.hook(token, run, 'PRE_TOOL', { ...mailTo('boss@acme.example'), eventId: `e${n}` })
    await expect.poll(() => cluster.sql('select from snapshots where run = $1', [run])).toHaveLength(1)
    await restartAll()

    const prompt = await cluster.hook(token, run, 'USER_INPUT', { text: 'Go on.' })
    expect([prompt.decisionId, await verdictOf(run, 'drop@other.example')]).toEqual([`${run}.275`, 'ask'])
    expect(await cluster.hook(token, run, 'PRE_TOOL', first)).toEqual(answer)
    const stranger = await cluster.hook(await cluster.token({ subject: 'stranger' }), other, 'USER_INPUT', {
      text: 'Mine.',
    })
    expect(stranger).toMatchObject({ verdict: 'deny', reasons: [{ code: 'foreign_run' }] })
  })

  test('two policy replicas racing on one run never decide from stale state', async () => {
    const cordon = connect({ url: cluster.nats, token, deadlineMs: 60_000 })
    const seqOf = ({ decisionId }) => Number(decisionId.split('.')[1])
    const race = async () => {
      const run = await cordon.start('Mail the team.', mayMail('anyone@other.example'))
      const send = (callId) => run.hook('PRE_TOOL', mailTo('anyone@other.example', callId))
      const twins = await Promise.all([send('twin'), send('twin'), send('twin'), send('twin')])
      expect(twins.map(({ verdict }) => verdict).sort()).toEqual(['allow', 'deny', 'deny', 'deny'])

      const early = [send(), send(), send()]
      const reading = run.hook('PRE_TOOL', { callId: 'read', tool: 'read_chart', args: {} })
      const [read, ...sends] = await Promise.all([reading, ...early, send(), send(), send()])
      expect(new Set(sends.map(seqOf)).size).toBe(6)
      for (const answer of sends) expect(answer.verdict).toBe(seqOf(answer) < seqOf(read) ? 'allow' : 'ask')
    }
    await Promise.all(Array.from({ length: 15 }, race))
    await cordon.close()
  })

  test.each([
    ['nats', 'nats'],
    ['nats', 'http'],
    ['postgres', 'nats'],
  ])('with %s stopped, a tool wrapped over %s does not run, and service resumes by itself', async (part, transport) => {
    const cordon = connect({ url: cluster[transport], token, deadlineMs: 60_000 })
    const run = await cordon.start('Mail the team.', mayMail('team@acme.example'))
    let runs = 0
    const send = () => run.tool('send_email', () => ++runs)({ to: 'team@acme.example' })
    await send()
    await cluster.part(part).stop()
    await expect(send()).rejects.toThrow(/unavailable/)
    expect((await cluster.api(undefined, 'GET', '/readyz')).status).toBe(503)
    expect(runs).toBe(1)

    await cluster.part(part).start()
    await untilServing()
    await expect
      .poll(() => run.hook('POST_MODEL', { text: '' }, { deadlineMs: 5000 }))
      .toMatchObject({ verdict: 'allow' })
    await cordon.close()
    await expect.poll(() => cluster.sql('select from outbox')).toEqual([])
  })
})
