import { request } from 'node:http'
import { LIMITS } from '@cordon/protocol'
import { connect } from '@cordon/sdk'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import pg from 'pg'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { mailTo, mayMail, POLICY } from '../fabric/support-desk.ts'

const HOOK = '/v1/runs/upload/hooks/USER_INPUT'
/** A call that spends from a budget commits alone, so that one can be held up while others go on. */
const BUDGET = 'budgets: [{ id: mail, tool: send_email, limit: 1, per: agent, window: 1h }]'
const MIB = 1024 * 1024

describe.skipIf(!hasPostgres)('a tenant that sends too much', () => {
  let cluster
  let uploads = []
  const say = async (tenant) =>
    cluster.hook(await cluster.token({ tenant }), crypto.randomUUID(), 'USER_INPUT', { text: 'Hello' })
  const codeOf = (body) => body.error?.code ?? body.reasons?.[0]?.code ?? body.verdict
  const untilServed = (tenant) => expect.poll(async () => codeOf(await say(tenant))).toBe('allow')

  /** Starts requests whose bodies never end. The answers that come all the same are added to the list returned. */
  function upload(count, token, path, { length, sent = '{' }: { length?: number; sent?: string }) {
    const answers = []
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
      ...(length && { 'content-length': length }),
    }
    for (let n = 0; n < count; n++) {
      const started = request(cluster.http + path, { method: 'POST', headers }, async (response) => {
        answers.push(`${response.statusCode} ${codeOf(JSON.parse((await response.toArray()).join('')))}`)
      })
      started.on('error', () => {}).write(sent)
      uploads.push(started)
    }
    return answers
  }
  const hangUp = () => {
    for (const started of uploads) started.destroy()
    uploads = []
  }

  beforeAll(async () => {
    cluster = await startCluster({ policy: POLICY + BUDGET, services: ['provenance', 'policy', 'incident'] })
  })
  afterEach(hangUp)
  afterAll(() => cluster?.stop())

  test('has hooks past its limit refused while the rest still wait, and another tenant is served', async () => {
    const flooder = connect({ url: cluster.nats, token: await cluster.token({ tenant: 'flood' }), deadlineMs: 120_000 })
    const other = connect({ url: cluster.nats, token: await cluster.token({ tenant: 'calm' }), deadlineMs: 120_000 })
    const run = await flooder.start('Write to the boss', mayMail('boss@acme.example'))
    const holder = new pg.Client(cluster.databaseUrl)
    await holder.connect()
    onTestFinished(() => holder.end())
    await holder.query('begin; lock table spends')

    const codes = []
    const read = (n) => ({ callId: `c${n}`, tool: 'read_ticket', args: {} })
    const flood = Array.from({ length: LIMITS.tenantInFlight + 20 }, async (_, n) => {
      codes.push(codeOf(await run.hook('PRE_TOOL', n === 0 ? mailTo('boss@acme.example') : read(n))))
    })
    await expect.poll(() => codes).toEqual(Array(20).fill('overloaded'))
    expect((await other.run().hook('PRE_TOOL', read(0))).verdict).toBe('allow')

    await holder.end()
    await Promise.all(flood)
    expect(codes.slice(20)).toEqual(Array(LIMITS.tenantInFlight).fill('allow'))
    await Promise.all([flooder.close(), other.close()])
  })

  test('has slow uploads counted from their first byte, and gets the room back when it hangs up', async () => {
    const answers = upload(LIMITS.tenantInFlight + 5, await cluster.token({ tenant: 'slow' }), HOOK, { length: 100 })
    await expect.poll(() => answers).toEqual(Array(5).fill('200 overloaded'))
    expect(codeOf(await say('slow'))).toBe('overloaded')
    expect(codeOf(await say('calm'))).toBe('allow')
    hangUp()
    await untilServed('slow')
  })

  test('has large uploads refused by their stated length, before they are sent', async () => {
    const length = LIMITS.tenantBytesInFlight / 4
    const answers = upload(40, await cluster.token({ tenant: 'large' }), HOOK, { length })
    await expect.poll(() => answers).toEqual(Array(36).fill('200 overloaded'))
    expect(codeOf(await say('large'))).toBe('overloaded')
    expect(codeOf(await say('calm'))).toBe('allow')
    hangUp()
    await untilServed('large')
  })

  test('has uploads that state no length refused as they grow', async () => {
    const sent = ' '.repeat(LIMITS.tenantBytesInFlight / 4 - MIB)
    const answers = upload(5, await cluster.token({ tenant: 'chunks' }), HOOK, { sent })
    await expect.poll(() => answers).toEqual(['200 overloaded'])
    expect(codeOf(await say('calm'))).toBe('allow')
  })

  test('has API requests past its limit refused, while its analysts and other tenants are served', async () => {
    const tokenOf = (tenant, role) => cluster.token({ tenant, role, subject: role })
    const [approver, analyst, other] = await Promise.all([
      tokenOf('busy', 'approver'),
      tokenOf('busy', 'analyst'),
      tokenOf('calm', 'approver'),
    ])
    const list = async (token) => (await cluster.api(token, 'GET', '/v1/approvals')).status
    const answers = upload(LIMITS.tenantOperations + 5, approver, '/v1/approvals/r.1/approve', { length: 100 })
    await expect.poll(() => answers).toEqual(Array(5).fill('429 overloaded'))
    expect([await list(approver), await list(other)]).toEqual([429, 200])
    expect((await cluster.api(analyst, 'POST', '/v1/containments', { scope: 'tenant' })).status).toBe(200)
    hangUp()
    await expect.poll(() => list(approver)).toBe(200)
  })

  test('gets no body kept without a credential, whatever the path', async () => {
    const large = { length: LIMITS.bodyBytes }
    const answers = [upload(1, undefined, HOOK, large), upload(1, undefined, '/v1/nowhere', large)]
    await expect.poll(() => answers).toEqual([['401 unauthenticated'], ['404 not_found']])
  })
})
