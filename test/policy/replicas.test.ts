import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'

const POLICY = `
version: 1
tools:
  deploy: { sink: EXECUTE, approval: always }
  refund: { sink: NONE, args: { amount: { role: amount } } }
  search: { sink: NONE }
budgets:
  - { id: refunds, tool: refund, count: money, limit: 100, per: agent, window: 1d }
  - { id: searches, tool: search, limit: 5 }
`

describe.skipIf(!hasPostgres)('two replicas', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>
  let agent: string

  beforeAll(async () => {
    cluster = await startCluster({ policy: POLICY, services: ['policy', 'policy'] })
    agent = await cluster.token({})
  })
  afterAll(() => cluster?.stop())

  const call = (run: string, tool: string, args = {}, token = agent) =>
    cluster.hook(token, run, 'PRE_TOOL', { callId: crypto.randomUUID(), tool, args })
  const race = (one: (index: number) => ReturnType<typeof call>) =>
    Promise.all(Array.from({ length: 24 }, (_, index) => one(index)))
  const allowed = (answers: { verdict: string }[]) => answers.filter(({ verdict }) => verdict === 'allow').length

  test('open one request for identical calls, and spend its approval once', async () => {
    const ids = new Set((await race(() => call('raced', 'deploy'))).map(({ approval }) => approval?.id))
    expect(ids.size).toBe(1)
    await cluster.api(
      await cluster.token({ role: 'approver', subject: 'first' }),
      'POST',
      `/v1/approvals/${[...ids][0]}/approve`,
      {},
    )
    expect(allowed(await race(() => call('raced', 'deploy')))).toBe(1)
    expect(await cluster.sql('select status from approvals order by place')).toEqual([
      { status: 'spent' },
      { status: 'pending' },
    ])
  })

  test("keep to a run's budget, and to an agent's across its runs", async () => {
    expect(allowed(await race(() => call('searching', 'search')))).toBe(5)
    expect(allowed(await race((index) => call(`refund-${index}`, 'refund', { amount: 12.5 })))).toBe(8)
    expect((await call('own', 'refund', { amount: 100 }, await cluster.token({ subject: 'other' }))).verdict).toBe(
      'allow',
    )
  })

  test('both decide by a new policy as soon as its push has returned', async () => {
    const token = await cluster.token({ tenant: 'reloading' })
    expect(allowed(await race((index) => call(`r${index}`, 'search', {}, token)))).toBe(24)
    const files = { 'cordon.yaml': 'version: 1\nrules: [{ id: stop, then: deny }]' }
    await cluster.api(await cluster.token({ tenant: 'reloading', role: 'admin' }), 'PUT', '/v1/policy', { files })
    const answers = await race((index) => call(`r${index}`, 'search', {}, token))
    expect(new Set(answers.map(({ reasons }) => reasons[0]?.rule))).toEqual(new Set(['stop']))
  })
})
