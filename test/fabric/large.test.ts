import { BUILT_IN_SOURCE, compilePolicy } from '@cordon/engine'
import { LIMITS } from '@cordon/protocol'
import { startFabric } from '@cordon/test/fabric'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { policyWith } from '../bench/workload.ts'

const CANARY = 'canary-7f3a9c'
const POLICY = `
version: 1
canaries: [${CANARY}]
tools:
  read: { sink: NONE, result: { format: json, restricted: [$.ssn] } }
  send: { sink: SEND, args: { to: { role: destination, kind: email }, body: { role: content } } }
`
const PADDING = 'and so on, '.repeat(20_000)

describe('inputs that are large enough for a worker thread', () => {
  let fabric
  let token
  const hook = (...request) => fabric.hook(token, ...request)
  const codesOf = ({ reasons }) => reasons.map(({ code }) => code)
  const send = (run, callId, to, body) => hook(run, 'PRE_TOOL', { callId, tool: 'send', args: { to, body } })

  beforeAll(async () => {
    fabric = await startFabric({ policy: POLICY })
    token = await fabric.token()
  })
  afterAll(() => fabric?.stop())

  test('a large policy is enforced under its own version, and its faults keep their lines', async () => {
    const [admin, agent] = await Promise.all(['admin', 'runtime'].map((role) => fabric.token({ tenant: 'big', role })))
    const push = async (text) => (await fabric.api(admin, 'PUT', '/v1/policy', { files: { 'cordon.yaml': text } })).body
    const text = policyWith(100)
    const { version } = compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': text } })
    expect(await push(text)).toMatchObject({ version })
    const call = { callId: 'c', tool: 'send_email', args: { to: 'ann@acme.example', priority: 9, body: 'Hi' } }
    expect((await fabric.hook(agent, 'run', 'PRE_TOOL', call)).reasons).toMatchObject([{ rule: 'urgent' }])
    expect((await push(`toolz: {}\n${text}`)).error).toMatchObject({
      code: 'invalid_policy',
      message: expect.stringContaining('cordon.yaml:1'),
    })
  })

  test('a grant that comes with a large prompt covers a later call, and a large call is held like any other', async () => {
    const grants = [{ tool: 'send', args: { to: { is: 'pat@acme.example' } }, times: 9 }]
    await hook('named', 'USER_INPUT', { text: `Write to pat@acme.example. ${PADDING}`, tainted: true, grants })
    expect(await send('named', 'a', 'pat@acme.example', 'Hello.')).toMatchObject({ verdict: 'allow' })
    expect(await send('named', 'b', 'pat@acme.example', PADDING)).toMatchObject({ verdict: 'allow' })
    const held = await send('named', 'c', 'eve@evil.example', PADDING)
    expect(held).toMatchObject({ verdict: 'ask', approval: { url: expect.any(String) } })
    expect(codesOf(await send('named', 'd', 'pat@acme.example', PADDING + CANARY))).toEqual(['canary_in_arguments'])
  })

  test('a value that a large result restricts is masked, and stays sealed on either thread', async () => {
    await hook('sealed', 'USER_INPUT', { text: 'Write to pat@acme.example.' })
    await hook('sealed', 'PRE_TOOL', { callId: 'a', tool: 'read', args: {} })
    const { result } = await hook('sealed', 'POST_TOOL', {
      callId: 'a',
      result: { notes: PADDING, ssn: '078-05-1120' },
    })
    expect(result.ssn).toBe('[cordon:masked:restricted]')
    expect(codesOf(await send('sealed', 'b', 'pat@acme.example', '078-05-1120'))).toContain('restricted_value')
    expect((await hook('sealed', 'POST_MODEL', { text: `${PADDING}078-05-1120` })).text).toMatch(/masked:restricted]$/)
    const parts = [{ role: 'data', text: `${PADDING}078-05-1120` }]
    expect(codesOf(await hook('sealed', 'PRE_MODEL', { parts }))).toContain('secret_masked')
  })

  test('a result with more restricted values than a run may keep is withheld', async () => {
    await hook('dump', 'PRE_TOOL', { callId: 'a', tool: 'read', args: {} })
    const ssn = Array.from({ length: LIMITS.restrictedValues + 1 }, (_, n) => `number-${n}`)
    const answer = await hook('dump', 'POST_TOOL', { callId: 'a', result: { ssn } })
    expect(answer).toMatchObject({ verdict: 'deny', reasons: [{ code: 'scan_incomplete' }] })
    expect(answer.result).toBeUndefined()
  })

  test('a large message and a large summary are screened like small ones', async () => {
    await hook('sender', 'USER_INPUT', { text: 'Pass it on.', tainted: true })
    const leak = await hook('sender', 'A2A_SEND', { to: 'agent', message: PADDING + CANARY })
    expect([codesOf(leak), leak.envelope]).toEqual([['canary_in_arguments'], undefined])
    const { envelope } = await hook('sender', 'A2A_SEND', { to: 'agent', message: PADDING })
    const received = await hook('receiver', 'A2A_RECEIVE', { envelope })
    expect(received).toMatchObject({ message: PADDING, parent: 'sender', label: { trust: 'UNTRUSTED_EXTERNAL' } })
    expect(await hook('second', 'A2A_RECEIVE', { envelope })).toMatchObject({ verdict: 'deny' })

    const { summary, label, checkpoint } = await hook('sender', 'CHECKPOINT', { summary: PADDING + CANARY })
    expect([summary, label.trust]).toEqual([`${PADDING}[cordon:masked:canary]`, 'UNTRUSTED_EXTERNAL'])
    expect(await hook('sender', 'CHECKPOINT', { resume: checkpoint })).toMatchObject({ verdict: 'allow' })
  })

  test('a fault keeps its code and its path', async () => {
    const { reasons } = await hook('faulty', 'USER_INPUT', { text: PADDING, profile: 'missing' })
    expect(reasons).toMatchObject([{ code: 'invalid_request', path: 'profile' }])
  })
})
