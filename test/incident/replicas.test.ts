import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { HONEST, officeOf, POLICY, times } from './office.ts'

const [QUARTER_MS, DAY_MS] = [900_000, 86_400_000]

describe.skipIf(!hasPostgres)('two replicas of the policy and incident services on Postgres', () => {
  let cluster
  beforeAll(async () => {
    cluster = await startCluster({
      policy: POLICY,
      services: ['provenance', 'policy', 'policy', 'incident', 'incident'],
    })
  })
  afterAll(() => cluster?.stop())

  test('neither allows a call that was sent after a freeze returned, or denies one after its undo', async () => {
    const { start, call, api } = await officeOf(cluster, 'freeze')
    await times(24, (n) => start(`run-${n}`))
    const wave = async () =>
      new Set(await times(24, async (n) => (await call(`run-${n}`, 'send_email', HONEST)).verdict))
    for (let round = 0; round < 3; round++) {
      expect(await wave()).toEqual(new Set(['allow']))
      const underWay = wave()
      const { containment } = await api('POST', '/v1/containments', { scope: 'agent', target: 'support-bot' })
      expect(await wave()).toEqual(new Set(['deny']))
      await underWay
      await api('POST', `/v1/containments/${containment.id}/undo`, {})
    }
  })

  test('both index an entry once between them, and the index holds no text', async () => {
    const { read, api } = await officeOf(cluster, 'search')
    await times(20, (n) => read(`run-${n}`))
    const found = await times(4, () => api('POST', '/v1/search', { text: 'eve@evil.example' }))
    expect(found.map(({ items, pending }) => [items.length, pending])).toEqual(Array(4).fill([20, 0]))
    const rows = await cluster.sql("select terms::text from search_entries where tenant = 'search'")
    expect([rows.length, rows.every(({ terms }) => /^\{[\d,]+\}$/.test(terms))]).toEqual([60, true])
  })

  test.each(['UTC', 'Asia/Kathmandu', 'America/Los_Angeles', 'Pacific/Kiritimati'])(
    'a chart of several days follows the days of %s',
    async (timeZone) => {
      const tenant = timeZone.replace('/', '-')
      const { api } = await officeOf(cluster, tenant)
      const latest = Date.now() - (Date.now() % QUARTER_MS)
      const quarters = Array.from({ length: (5 * DAY_MS) / QUARTER_MS }, (_, back) => latest - back * QUARTER_MS)
      await cluster.sql("insert into counters select $1, $2, unnest($3::bigint[]), 'held', 1", [
        tenant,
        QUARTER_MS,
        quarters,
      ])

      const { series } = await api('GET', `/v1/report?range=30d&timeZone=${timeZone}`)
      const dayOf = (at) => new Date(at).toLocaleDateString('sv', { timeZone })
      const expected = {}
      for (const at of quarters) expected[dayOf(at)] = (expected[dayOf(at)] ?? 0) + 1
      expect(Object.fromEntries(series.filter(({ held }) => held).map(({ at, held }) => [dayOf(at), held]))).toEqual(
        expected,
      )
    },
  )
})
