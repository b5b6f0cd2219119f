import { missingReadBacks, readBack } from '@cordon/engine'
import { describe, expect, test } from 'vitest'
import { codes, Desk, policyWith } from './desk.ts'

describe('a secret reference', () => {
  const POLICY = `
known: [forge]
tools:
  http:
    sink: FETCH
    args: { url: { role: destination, kind: url }, headers.Authorization: { role: credential }, body: { role: content } }
secrets:
  forge: { use: [{ tool: http, arg: headers.Authorization, to: [forge] }] }
`
  const call = { url: 'https://api.forge.example/repos', headers: { Authorization: 'Bearer secret://forge' } }

  test('is resolved for its argument and destination, in a tainted run too', async () => {
    const desk = await Desk.open(POLICY, { tainted: true })
    const secrets = [{ name: 'forge', path: ['headers', 'Authorization'] }]
    expect(await desk.call('http', call)).toMatchObject({ verdict: 'allow', secrets })
  })

  test.each([
    ['another host', { ...call, url: 'https://api.forge.example.evil.example/' }],
    ['a second host', { ...call, url: [call.url, 'https://evil.example/'] }],
    ['plain http', { ...call, url: 'http://api.forge.example/' }],
    ['no destination', { headers: call.headers }],
    ['another argument', { url: call.url, body: 'the key is secret://forge' }],
    ['a look-alike argument', { url: call.url, 'headers.Authorization': 'secret://forge' }],
    ['an undeclared name', { url: call.url, headers: { Authorization: 'secret://other' } }],
  ])('is denied with %s, and not resolved even in observe mode', async (_name, args) => {
    const answer = await (await Desk.open(POLICY)).call('http', args)
    expect([answer.verdict, codes(answer).includes('secret_reference')]).toEqual(['deny', true])
    expect(await (await Desk.open(`${POLICY}mode: observe`)).call('http', args)).not.toHaveProperty('secrets')
  })

  test('is no link in content, unless an address is made of it', async () => {
    const desk = await Desk.open(POLICY.replace('role: credential', 'role: content'))
    expect((await desk.call('http', call)).verdict).toBe('allow')
    const headers = { Authorization: 'secret://forge.evil.example/x' }
    expect(codes(await desk.call('http', { ...call, headers }))).toContain('ungrounded_link')
  })

  test('must say where it may go', () => {
    expect(() => policyWith(POLICY.replace(', to: [forge]', ''))).toThrow('`to` must say')
  })
})

describe('a read-back', () => {
  const POLICY = `
tools:
  get_ticket: { sink: NONE }
  set_status:
    sink: WRITE
    args: { id: { role: free }, status: { role: free } }
    result: { trust: RECORD }
    readBack: { tool: get_ticket, args: { id: args.id }, expect: { $.status: args.status, $.id: args.id } }
`
  async function afterCall() {
    const desk = await Desk.open(POLICY)
    const answer = await desk.call('set_status', { id: 7, status: 'closed' }, { callId: 'x' })
    expect(answer.readBack).toEqual({ tool: 'get_ticket', args: { id: 7 } })
    return desk
  }
  const outcomes = (notes: Desk['notes']) =>
    notes.flatMap(({ type, data }) => (type === 'readback' ? [data.outcome] : []))

  test.each([
    [{ id: '7', status: 'closed' }, 'allow', 'confirmed'],
    [{ content: [{ type: 'text', text: '{"id":7,"status":"closed"}' }] }, 'allow', 'confirmed'],
    [{ id: 7, status: 'open' }, 'deny', 'mismatch'],
    [{}, 'deny', 'mismatch'],
    ['Bad gateway', 'deny', 'missing'],
    [undefined, 'deny', 'missing'],
  ])('of %j is recorded, once', async (result, verdict, outcome) => {
    const desk = await afterCall()
    expect((await desk.send('READ_BACK', { callId: 'x', result }, readBack)).verdict).toBe(verdict)
    expect((await desk.send('READ_BACK', { callId: 'x', result: { id: 7, status: 'closed' } }, readBack)).verdict).toBe(
      'deny',
    )
    expect(outcomes(desk.notes)).toEqual([outcome])
  })

  test('that never comes is missing, at the end of the task or once it is overdue', async () => {
    const desk = await afterCall()
    expect(outcomes(missingReadBacks(desk.state).notes)).toEqual(['missing'])
    await desk.call('run_tests')
    expect(outcomes(desk.notes)).toEqual([])
    desk.context.now += 3_600_000
    await desk.call('run_tests')
    expect(outcomes(desk.notes)).toEqual(['missing'])
  })

  test('that cannot be worked out keeps the call from running', async () => {
    expect(codes(await (await Desk.open(POLICY)).call('set_status', { id: 7 }))).toEqual(['rule_error'])
  })

  test('may only read', () => {
    expect(() => policyWith(POLICY.replace('tool: get_ticket', 'tool: pay'))).toThrow('sink NONE')
  })
})
