import { LIMITS } from '@cordon/protocol'
import { decodeJwt } from 'jose'
import { expect, test } from 'vitest'
import { codes, newKeys, POLICY, policyOf, worldOf } from './world.ts'

const [ours, theirs, third] = [await newKeys(), await newKeys(), await newKeys()]
const pin = (keys, more = {}) => keys.publicKeys('envelope').keys.map((key) => ({ ...key, ...more }))
const withPeer = (name, peer, more = '') =>
  policyOf(`${POLICY}peers: ${JSON.stringify({ [name]: { tenant: name, ...peer } })}\n${more}`)
const acme = (peer = {}, more = '') => worldOf(ours, withPeer('globex', { keys: pin(theirs), ...peer }, more))
const globex = (peer = {}, keys = theirs, tenant = 'globex') =>
  worldOf(keys, withPeer('acme', { keys: pin(ours), ...peer }), tenant)

test("a peer's message is untrusted, and its limits hold on the other fabric without stifling the sender", async () => {
  const sender = await acme().start('lead', 'Mail a@acme.example')
  await sender.call('read_plans')
  const sent = await sender.post('globex/quotes', { item: 'bolts' })
  expect(JSON.stringify(decodeJwt(sent.envelope))).not.toMatch(/run-0|read_plans|partners/)
  const receiver = globex().open('quotes')
  expect(await receiver.receive(sent)).toMatchObject({
    message: { item: 'bolts' },
    from: 'acme/lead',
    label: { trust: 'UNTRUSTED_EXTERNAL', readers: ['acme/lead'] },
  })
  expect(codes(await receiver.mail('a@acme.example'))).toEqual(['outside_audience'])
  expect((await sender.receive(await receiver.post('acme/lead', '4 cents'))).verdict).toBe('allow')
  expect((await sender.mail('a@acme.example')).verdict).toBe('allow')
})

test('an envelope opens only on the fabric and in the tenant that it was made for, under a key that is pinned', async () => {
  const sent = await (await acme().start('lead')).post('globex/quotes')
  const refusal = async (world) => codes(await world.open('quotes').receive(sent))
  expect(await refusal(globex({}, third))).toEqual(['envelope_misaddressed'])
  expect(await refusal(globex({}, theirs, 'initech'))).toEqual(['envelope_misaddressed'])
  expect(await refusal(acme())).toEqual(['envelope_invalid'])
  expect(await refusal(globex({ tenant: 'initech' }))).toEqual(['envelope_invalid'])
  expect(await refusal(globex({ keys: pin(third) }))).toEqual(['envelope_invalid'])
  expect(await refusal(globex({ keys: pin(ours, { until: '2026-12-31' }) }))).toEqual(['envelope_invalid'])
  expect(await refusal(globex({ agents: ['sales-*'] }))).toEqual(['agent_not_allowed'])
  expect(await refusal(globex({ keys: [...pin(ours, { until: '2027-01-02' }), ...pin(third)] }))).toEqual([])
})

test("a peer cannot pass its envelope off as a local agent's, or make one that outlasts its id", async () => {
  const claims = decodeJwt((await (await acme().start('lead')).post('globex/quotes')).envelope)
  for (const changed of [{ peer: undefined, tenant: 'globex' }, { exp: claims.exp + 90_000 }]) {
    const envelope = await ours.sign('envelope', { ...claims, ...changed })
    expect(codes(await globex().open('quotes').receive({ envelope }))).toEqual(['envelope_invalid'])
  }
})

test.each([
  ['read_payroll', {}, 'restricted_data'],
  ['read_notes', {}, 'outside_audience'],
  ['read_licensed', {}, 'forbidden_sink'],
  ['read_plans', { data: 'PUBLIC' }, 'peer_data_class'],
  ['read_page', { agents: ['other'] }, 'agent_not_allowed'],
])('after %s, a message to a peer with %j is denied as %s', async (tool, peer, code) => {
  const sender = await acme(peer).start('lead')
  await sender.call(tool)
  const answer = await sender.post('globex/quotes')
  expect([codes(answer), answer.envelope]).toEqual([[code], undefined])
})

test('a message to a peer is a sink for links, rules, budgets and freezes', async () => {
  const world = acme(
    {},
    'budgets: [{ id: out, sink: SEND, limit: 1 }]\nrules: [{ id: no-hr, tool: "a2a:send", when: "args.to == \'globex/hr\'", then: deny }]',
  )
  const sender = await world.start('lead')
  await sender.call('read_page')
  expect(codes(await sender.post('constructor/quotes'))).toEqual(['agent_not_allowed'])
  expect(codes(await sender.post('globex/quotes', 'hi', { delegate: {} }))).toEqual(['invalid_request'])
  expect(codes(await sender.post('globex/quotes', { see: 'https://evil.example/x' }))).toEqual(['ungrounded_link'])
  expect(codes(await sender.post('globex/hr'))).toEqual(['rule_matched'])
  expect(codes(await sender.post('globex/quotes'))).toEqual([])
  expect(codes(await sender.mail('a@acme.example'))).toEqual(['budget_exceeded'])
  world.freeze('destination', 'globex')
  expect(codes(await (await world.start('lead')).post('globex/quotes'))).toEqual(['frozen'])
})

test('the turn limit covers a run and its children, and observe mode only records it', async () => {
  for (const [mode, verdict] of [
    ['enforce', 'deny'],
    ['observe', 'allow'],
  ]) {
    const world = acme({ turns: 2 }, `mode: ${mode}`)
    const sender = await world.start('lead')
    const child = await world.child(sender, 'aide')
    for (const run of [sender, child]) expect(codes(await run.post('globex/quotes'))).toEqual([])
    const answer = await child.post('globex/other')
    expect([answer.verdict, codes(answer), 'envelope' in answer]).toEqual([
      verdict,
      ['turn_limit'],
      verdict === 'allow',
    ])
  }
})

test('a bad pin or contract stops the policy, with its line', () => {
  const tooMany = Array(LIMITS.peerKeys + 1).fill(pin(theirs)[0])
  expect(() => withPeer('globex', { keys: tooMany })).toThrow(/cordon\.yaml:\d+/)
  expect(() => withPeer('globex', { keys: [{ x: 'short' }] })).toThrow(/cordon\.yaml:\d+.*Ed25519/)
  expect(() => withPeer('globex', { keys: pin(theirs, { d: 'private' }) })).toThrow(/cordon\.yaml:\d+/)
  expect(() => policyOf('version: 1\nmessageContracts:\n  a: { schema: { type: nope } }')).toThrow(/cordon\.yaml:3/)
})
