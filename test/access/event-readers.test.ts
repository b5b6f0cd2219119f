import { EVENT_STREAM, eventApiPrefix, LIMITS } from '@cordon/protocol'
import { startFabric } from '@cordon/test/fabric'
import { jetstreamManager } from '@nats-io/jetstream'
import { headers } from '@nats-io/transport-node'
import { afterAll, beforeAll, expect, test } from 'vitest'

const WAIT = { timeout: 60_000 }
let fabric
const connections = []

beforeAll(async () => {
  fabric = await startFabric()
})
afterAll(async () => {
  await Promise.all(connections.map((nats) => nats.close()))
  await fabric?.stop()
})

async function reader(tenant) {
  const nats = await fabric.connect(await fabric.token({ tenant, role: 'analyst', subject: 'siem' }))
  connections.push(nats)
  const manager = await jetstreamManager(nats, { apiPrefix: eventApiPrefix(tenant), ...WAIT })
  const open = (name) => manager.jetstream().consumers.get(EVENT_STREAM, name)
  const durable = async (name, config = {}) => {
    const filter = { filter_subject: `cordon.event.${tenant}.decision` }
    await manager.consumers.add(EVENT_STREAM, { durable_name: name, ack_policy: 'explicit', ...filter, ...config })
    return open(name)
  }
  const ask = async (request, body = {}) =>
    (await nats.request(`${eventApiPrefix(tenant)}.${request}`, JSON.stringify(body), WAIT)).json()
  return { nats, manager, open, durable, ask, inbox: `_INBOX_analyst.${tenant}.siem` }
}

async function decide(tenant, ...runs) {
  for (const run of runs) await fabric.hook(await fabric.token({ tenant }), run, 'USER_INPUT', { text: 'hello' })
}

const next = (consumer) => consumer.next({ expires: 60_000 })

function collect(nats, subject) {
  const seen = []
  nats.subscribe(subject, { callback: (error, message) => seen.push(error ?? message) })
  return seen
}

test('a durable consumer resumes after a restart, and redelivers what was handed back', async () => {
  await decide('resume', 'one', 'two')
  const first = await (await reader('resume')).durable('siem')
  const one = await next(first)
  expect([one.subject, one.json().run]).toEqual(['cordon.event.resume.decision', 'one'])
  one.nak()
  const again = []
  while (again.at(-1)?.json().run !== 'one') again.push(await next(first))
  for (const message of again) await message.ackAck(WAIT)
  if (again.length === 1) await (await next(first)).ackAck(WAIT)

  await fabric.restart()
  await decide('resume', 'three')
  expect((await next(await (await reader('resume')).open('siem'))).json().run).toBe('three')
})

test('replay starts anywhere, an ordered consumer works, and a subscription sees new events', async () => {
  const { nats, open, durable } = await reader('replay')
  const live = collect(nats, 'cordon.event.replay.decision')
  await nats.flush()
  await decide('replay', 'one', 'two')
  await decide('bystander', 'other')
  await decide('replay', 'three')

  const seen = []
  for await (const message of await (await open()).consume()) {
    if (message.subject.endsWith('.decision')) seen.push({ seq: message.seq, run: message.json().run })
    if (seen.length === 3) break
  }
  expect(seen.map(({ run }) => run)).toEqual(['one', 'two', 'three'])
  const later = await durable('later', { deliver_policy: 'by_start_sequence', opt_start_seq: seen[1].seq })
  expect((await next(later)).json().run).toBe('two')
  await expect.poll(() => live.map((message) => message.json().run), WAIT).toEqual(['one', 'two', 'three'])
})

test("another tenant's consumer cannot be listed, inspected, pulled or deleted, even by its real name", async () => {
  await decide('blue', 'secret-one', 'secret-two')
  const [red, blue] = [await reader('red'), await reader('blue')]
  const consumer = await blue.durable('feed')
  const real = (await next(consumer)).info.consumer

  expect((await red.ask(`CONSUMER.NAMES.${EVENT_STREAM}`)).consumers).toEqual([])
  expect((await blue.manager.consumers.list(EVENT_STREAM).next()).map(({ name }) => name)).toEqual(['feed'])
  for (const name of ['feed', real]) {
    await expect(red.manager.consumers.info(EVENT_STREAM, name)).rejects.toThrow(/not found/)
    await expect(red.manager.consumers.delete(EVENT_STREAM, name)).rejects.toThrow(/not found/)
  }
  for (const subject of [
    `$JS.API.CONSUMER.MSG.NEXT.${EVENT_STREAM}.${real}`,
    `cordon.pull.${real}`,
    `${eventApiPrefix('blue')}.CONSUMER.MSG.NEXT.${EVENT_STREAM}.feed`,
  ])
    await expect(red.nats.request(subject, '1', WAIT)).rejects.toThrow(/permissions violation/i)
  expect((await next(consumer)).json().run).toBe('secret-two')
})

test('the stream shows nothing of other tenants, and cannot be read directly or changed', async () => {
  await decide('hidden', 'run')
  await next(await (await reader('hidden')).durable('arrived'))
  const { ask, manager } = await reader('curious')
  const info = await manager.streams.info(EVENT_STREAM, { subjects_filter: '>' })
  expect(info.state).toEqual({ messages: 0, bytes: 0, first_seq: 0, last_seq: 0, consumer_count: 0 })
  for (const verb of ['STREAM.MSG.GET', 'DIRECT.GET', 'STREAM.PURGE', 'STREAM.DELETE', 'STREAM.SNAPSHOT'])
    expect((await ask(`${verb}.${EVENT_STREAM}`, { seq: 1 })).error.code).toBe(403)
  for (const config of [
    { filter_subject: 'cordon.event.*.decision' },
    { filter_subject: 'cordon.event.curious-too.>' },
    { filter_subjects: ['cordon.event.curious.label', 'cordon.event.hidden.>'] },
    { deliver_subject: 'cordon.event.hidden.decision' },
  ])
    expect((await ask(`CONSUMER.CREATE.${EVENT_STREAM}.spy`, { config })).error.code).toBe(403)
})

test("no reply subject or trace header aims a message at another tenant's inbox or events", async () => {
  await decide('aimer', 'one', 'two')
  const [aimer, target] = [await reader('aimer'), await reader('target')]
  const consumer = await aimer.durable('mine')
  const delivered = await next(consumer)
  const aims = [`${target.inbox}.aimed`, 'cordon.event.target.decision']
  const seen = aims.map((subject) => collect(target.nats, subject))
  await target.nats.flush()

  const api = eventApiPrefix('aimer')
  for (const reply of aims) {
    aimer.nats.publish(`${api}.CONSUMER.MSG.NEXT.${EVENT_STREAM}.mine`, '1', { reply })
    aimer.nats.publish(`${api}.CONSUMER.INFO.${EVENT_STREAM}.mine`, '', { reply })
    for (const ack of ['+ACK', '+NXT']) aimer.nats.publish(delivered.msg.reply, ack, { reply })
    const traced = headers()
    traced.set('Nats-Trace-Dest', reply)
    aimer.nats.publish(`${api}.INFO`, '', { headers: traced })
  }
  expect((await next(consumer)).json().run).toBe('two')
  await decide('target', 'own')
  expect((await next(await target.durable('all'))).json().run).toBe('own')
  await expect.poll(() => seen[1].map((message) => message.json().run), WAIT).toEqual(['own'])
  expect(seen[0]).toEqual([])
})

test('a bad request gets its cause, and a tenant has a limited number of consumers', async () => {
  const { nats, ask } = await reader('greedy')
  const create = `CONSUMER.CREATE.${EVENT_STREAM}`
  const broken = await nats.request(`${eventApiPrefix('greedy')}.${create}.x`, '{', WAIT)
  expect(broken.json().error.description).toMatch(/not valid JSON/)
  expect((await ask(`${create}.${'x'.repeat(65)}`, { config: {} })).error.description).toMatch(/1 to 64/)
  expect((await ask(`${create}.x`, { config: { description: 'x'.repeat(20_000) } })).error.code).toBe(413)

  const names = Array.from({ length: LIMITS.tenantConsumers + 2 }, (_, at) => `c${at}`)
  const answers = await Promise.all(names.map((name) => ask(`${create}.${name}`, { config: { durable_name: name } })))
  expect(answers.flatMap(({ error }) => error?.code ?? [])).toEqual([429, 429])
  await (await reader('modest')).durable('still-works')
})
