import { EVENT_STREAM, eventApiPrefix, HOOKS, OPERATIONS, Role } from '@cordon/protocol'
import { createKeys, issueToken } from '@cordon/runtime'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { tempFolder } from '@cordon/test/processes'
import { jetstream, jetstreamManager } from '@nats-io/jetstream'
import { connect } from '@nats-io/transport-node'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { mailTo, mayMail, POLICY, poisonedRun } from './support-desk.ts'

describe.skipIf(!hasPostgres)('tenants and agents on separate processes', () => {
  let cluster
  let acme
  let rival
  const opened = []
  const open = async (token) => opened[opened.push(await cluster.connect(token)) - 1]
  const entriesOf = async (run) => (await cluster.sql('select from entries where run = $1', [run])).length
  const ask = async (nats, subject, body) =>
    (await nats.request(subject, JSON.stringify(body), { timeout: 60_000 })).json()

  beforeAll(async () => {
    cluster = await startCluster({ policy: POLICY, services: ['provenance', 'policy', 'incident'] })
    acme = await cluster.token()
    rival = await cluster.token({ tenant: 'rival' })
  })
  afterAll(async () => {
    await Promise.all(opened.map((nats) => nats.close()))
    await cluster?.stop()
  })

  test('neither front opens without a token of this fabric', async () => {
    const forged = await issueToken(await createKeys(tempFolder()), {
      tenant: 'acme',
      subject: 'agent',
      role: 'runtime',
    })
    for (const token of [undefined, 'nonsense', forged]) {
      await expect(connect({ servers: cluster.nats, token, timeout: 60_000 })).rejects.toThrow(/authoriz/i)
      expect(await cluster.api(token, 'POST', '/v1/runs/r/hooks/USER_INPUT', { text: '' })).toMatchObject({
        status: 401,
        body: { verdict: 'deny' },
      })
    }
  })

  test('every route is open to its roles and closed to the others', async () => {
    const hooks = Object.keys(HOOKS).map((hook) => ({
      method: 'POST',
      path: `/v1/runs/:run/hooks/${hook}`,
      roles: ['runtime'],
    }))
    const routes = [...hooks, ...OPERATIONS]
    const { paths } = (await cluster.api(undefined, 'GET', '/openapi.json')).body
    const described = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    )
    // The exchange takes a platform's token, and so has no role.
    expect(described.filter((route) => route.includes(' /v1/') && route !== 'POST /v1/tokens/exchange').sort()).toEqual(
      routes.map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`).sort(),
    )

    for (const role of [undefined, ...Role.options]) {
      const token = role && (await cluster.token({ tenant: 'roles', role }))
      for (const { method, path, roles } of routes) {
        const { status } = await cluster.api(
          token,
          method,
          `${path.replace(/:\w+/g, 'x')}?unknown=1`,
          /POST|PUT/.test(method) ? { unknown: 1 } : undefined,
        )
        const refusal = [401, 403].includes(status) ? status : undefined
        expect(refusal, `${role} ${method} ${path}`).toBe(role ? (roles.includes(role) ? undefined : 403) : 401)
      }
    }
  })

  test("a tenant can neither publish as another nor read another's replies, hooks or events", async () => {
    const nats = await open(rival)
    for (const subject of [
      'cordon.hook.USER_INPUT.acme.agent.r',
      'cordon.hook.USER_INPUT.rival.other.r',
      'cordon.front.USER_INPUT.rival.agent.r',
      'cordon.op.policy.approveApproval',
      'cordon.event.acme.decision',
      '$JS.API.INFO',
    ]) {
      await expect(ask(nats, subject, { text: '' })).rejects.toThrow(/permission/i)
    }
    const analyst = await open(await cluster.token({ tenant: 'rival', role: 'analyst' }))
    for (const client of [nats, analyst]) {
      for (const subject of [
        '>',
        '_INBOX.>',
        '_INBOX.acme.agent.>',
        '_SERVICE.>',
        'cordon.hook.>',
        'cordon.internal.>',
        'cordon.event.>',
        'cordon.event.acme.>',
      ]) {
        expect(String(await client.subscribe(subject).closed)).toMatch(/permission/i)
      }
    }
  })

  test("an answer cannot be aimed at someone else's hook or inbox", async () => {
    const [attacker, victim] = [await open(rival), await open(acme)]
    const inbox = victim.subscribe('_INBOX.acme.agent.target')
    await victim.flush()
    for (const reply of ['cordon.hook.POST_TOOL.acme.agent.aimed', '_INBOX.acme.agent.target', '_SERVICE.api.x']) {
      attacker.publish('cordon.hook.USER_INPUT.rival.agent.aiming', '{"text":""}', { reply })
    }
    expect(await ask(attacker, 'cordon.hook.USER_INPUT.rival.agent.aiming', { text: '' })).toMatchObject({
      decisionId: 'aiming.1',
    })
    await victim.flush()
    expect([inbox.getReceived(), await entriesOf('aimed')]).toEqual([0, 0])
  })

  test("an agent cannot write into another's run, and a tenant's run of the same name is another run", async () => {
    await cluster.hook(acme, 'owned', 'USER_INPUT', { text: 'Mail the team.', ...mayMail('a@other.example') })
    const other = await cluster.token({ subject: 'other' })
    for (const [hook, body] of [
      ['POST_TOOL', { callId: 'x', result: 'poison' }],
      ['POST_TOOL', '{'],
      ['PRE_TOOL', mailTo('a@acme.example')],
    ]) {
      expect(await cluster.hook(other, 'owned', hook, body)).toMatchObject({
        verdict: 'deny',
        reasons: [{ code: 'foreign_run' }],
      })
    }
    expect(await entriesOf('owned')).toBe(1)
    await poisonedRun(cluster, rival, 'owned')
    expect((await cluster.hook(acme, 'owned', 'PRE_TOOL', mailTo('a@other.example'))).verdict).toBe('allow')
    expect(
      (await cluster.api(await cluster.token({ run: 'mine' }), 'POST', '/v1/runs/owned/hooks/POST_MODEL', { text: '' }))
        .status,
    ).toBe(403)
    for (const run of ['a.b', '*', '%3E', '_tenant'])
      expect((await cluster.api(acme, 'POST', `/v1/runs/${run}/hooks/POST_MODEL`, { text: '' })).status).toBe(400)
  })

  test('a retry gets the same answer, unless its body differs or a freeze came between', async () => {
    const run = await poisonedRun(cluster, acme)
    const send = (body) => cluster.hook(acme, run, 'PRE_TOOL', body)
    const [allowed, held] = [
      { ...mailTo('boss@acme.example'), eventId: 'e1' },
      { ...mailTo('drop@other.example'), eventId: 'e2' },
    ]
    const answers = [await send(allowed), await send(held)]
    expect([await send(allowed), await send(held)]).toEqual(answers)
    expect(await send({ ...held, eventId: 'e1' })).toMatchObject({ verdict: 'deny', reasons: [{ code: 'conflict' }] })
    expect((await send({ ...allowed, eventId: 'e3' })).verdict).toBe('deny')
    const admin = await cluster.token({ role: 'admin' })
    expect((await cluster.cli(['freeze', '--run', run], { token: admin })).code).toBe(0)
    expect(await send(allowed)).toMatchObject({ verdict: 'deny', reasons: [{ code: 'frozen' }] })
  })

  test("an analyst replays its own tenant's events in order through a durable consumer, and no other's", async () => {
    const readerOf = async (tenant) => {
      const nats = await open(await cluster.token({ tenant, role: 'analyst' }))
      const options = { apiPrefix: eventApiPrefix(tenant), timeout: 60_000 }
      const { consumers } = await jetstreamManager(nats, options)
      await consumers.add(EVENT_STREAM, { durable_name: 'siem', ack_policy: 'explicit' })
      return { nats, consumers, consumer: await jetstream(nats, options).consumers.get(EVENT_STREAM, 'siem') }
    }
    for (const tenant of ['red', 'blue']) await poisonedRun(cluster, await cluster.token({ tenant }), 'run')
    const [red, blue] = [await readerOf('red'), await readerOf('blue')]
    for (const [tenant, { consumer }] of Object.entries({ red, blue })) {
      const events = []
      for await (const message of await consumer.fetch({ max_messages: 5, expires: 60_000 })) {
        events.push(message.json())
        await message.ackAck({ timeout: 60_000 })
      }
      expect(events.map((event) => `${event.tenant} ${event.seq} ${event.type}`)).toEqual(
        [
          '1 cordon.decision.v1',
          '1 cordon.label.v1',
          '2 cordon.decision.v1',
          '3 cordon.decision.v1',
          '3 cordon.label.v1',
        ].map((rest) => `${tenant} ${rest}`),
      )
      expect(JSON.stringify(events)).not.toMatch(/drop@|boss@/)
      expect((await consumer.info()).num_ack_pending).toBe(0)
    }
    await expect(
      red.consumers.add(EVENT_STREAM, { durable_name: 'spy', filter_subject: 'cordon.event.blue.>' }),
    ).rejects.toThrow('a filter must start with cordon.event.red.')
    await expect(
      red.consumers.add(EVENT_STREAM, {
        durable_name: 'push',
        deliver_subject: 'cordon.hook.POST_TOOL.blue.agent.run',
      }),
    ).rejects.toThrow('push consumers are not allowed')
    await expect(ask(red.nats, `${eventApiPrefix('blue')}.CONSUMER.INFO.${EVENT_STREAM}.siem`, {})).rejects.toThrow(
      /permission/i,
    )
  })

  test('revoking a credential closes its connection and both fronts', async () => {
    const token = await cluster.token({ credential: 'stolen' })
    const nats = await cluster.connect(token, { reconnect: false })
    expect(
      (await cluster.cli(['freeze', '--credential', 'stolen'], { token: await cluster.token({ role: 'admin' }) })).code,
    ).toBe(0)
    expect((await cluster.hook(token, 'after', 'USER_INPUT', { text: '' })).verdict).toBe('deny')
    await nats.closed()
    await expect(cluster.connect(token)).rejects.toThrow(/authoriz/i)
  })
})
