import { join } from 'node:path'
import { HOOKS, OPERATIONS, PersonRole, PROOF_HEADER } from '@cordon/protocol'
import { issueConsoleLink, openKeys } from '@cordon/runtime'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { BIN, childEnv, freePort, Part, tempFolder } from '@cordon/test/processes'
import { decodeJwt } from 'jose'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'

const secretOf = (link) => link.trim().split('#link=')[1]

async function send(url, method, headers = {}, body = undefined) {
  const response = await fetch(url, {
    method,
    headers: { connection: 'close', ...headers },
    body: body && JSON.stringify(body),
  })
  return { status: response.status, headers: response.headers, text: await response.text() }
}

/** Spends a link. `session` is what the console then sends with each request. */
async function spend(http, secret) {
  const answer = await send(`${http}/auth/session`, 'POST', { [PROOF_HEADER]: '-' }, { secret })
  const [setCookie = ''] = answer.headers.getSetCookie()
  return {
    ...answer,
    setCookie,
    session: { cookie: setCookie.split(';')[0], [PROOF_HEADER]: JSON.parse(answer.text).proof },
  }
}

describe.skipIf(!hasPostgres)('console sessions on two replicas of the API', () => {
  let cluster
  let keys
  let replica
  let other
  const linkFor = async (role = 'admin', more = {}) =>
    secretOf(await issueConsoleLink(keys, cluster.http, { tenant: 'acme', subject: 'person', role, ...more }))
  const signIn = async (role, more) => (await spend(cluster.http, await linkFor(role, more))).session
  const caller = async (headers, http = cluster.http) => (await send(`${http}/v1/caller`, 'GET', headers)).status

  beforeAll(async () => {
    const env = { CORDON_PUBLIC_URL: 'https://cordon.acme.example' }
    cluster = await startCluster({ services: ['incident'], env })
    keys = openKeys(join(cluster.data, 'keys'))
    const port = await freePort()
    other = `http://127.0.0.1:${port}`
    replica = new Part([process.execPath, BIN, 'serve', 'api', '--json', '--port', `${port}`], /^\{"http"/m, {
      env: childEnv({
        ...env,
        ...cluster.env,
        CORDON_DATA: cluster.data,
        DATABASE_URL: cluster.databaseUrl,
        NATS_URL: cluster.nats,
      }),
    })
    await replica.start()
  })
  afterAll(async () => {
    await replica?.stop()
    await cluster?.stop()
  })

  test('a link is spent once, however many race for it, and signing out ends the session everywhere', async () => {
    const secret = await linkFor()
    const tries = await Promise.all([cluster.http, other, cluster.http, other].map((http) => spend(http, secret)))
    expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401])
    const { session, setCookie } = tries.find(({ status }) => status === 200)
    expect(setCookie).toMatch(/^__Host-.*; Path=\/; HttpOnly; Secure; SameSite=Strict$/)
    expect([await caller(session), await caller(session, other)]).toEqual([200, 200])

    expect((await send(`${other}/auth/session`, 'DELETE', session)).status).toBe(200)
    expect([await caller(session), await caller(session, other)]).toEqual([401, 401])
    expect((await spend(other, secret)).status).toBe(401)
  })

  test('links, cookies and tokens do not pass for one another, and an agent gets no session', async () => {
    const [secret, session, token] = [await linkFor(), await signIn(), await cluster.token({ role: 'admin' })]
    const [name, cookie] = session.cookie.split('=')
    const claims = decodeJwt(secret)
    const expired = await keys.sign('token', { ...claims, exp: 1 })
    const forAgent = await keys.sign('token', { ...claims, person: { ...claims.person, role: 'runtime' } })
    for (const wrong of [token, cookie, expired, forAgent, secret.slice(0, -4), ''])
      expect((await spend(cluster.http, wrong)).status).toBe(401)
    for (const wrong of [secret, cookie]) expect(await caller({ authorization: `Bearer ${wrong}` })).toBe(401)
    for (const wrong of [secret, token]) expect(await caller({ ...session, cookie: `${name}=${wrong}` })).toBe(401)
    expect((await spend(cluster.http, 'x'.repeat(20_000))).status).toBe(413)
    const printed = await cluster.cli(['console', '--data', cluster.data, '--url', other, '--role', 'runtime'])
    expect(printed).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('role: must be approver') })
  })

  test("a cookie opens nothing without its own proof, or from another site's page", async () => {
    const [session, another] = [await signIn(), await signIn()]
    expect(await caller({ cookie: session.cookie })).toBe(401)
    expect(await caller({ ...session, cookie: '' })).toBe(401)
    expect(await caller({ ...session, cookie: another.cookie })).toBe(401)
    for (const site of ['same-site', 'cross-site'])
      expect(await caller({ ...session, 'sec-fetch-site': site })).toBe(403)
    expect((await send(`${cluster.http}/auth/session`, 'POST', {}, { secret: await linkFor() })).status).toBe(403)
    expect((await send(`${cluster.http}/auth/session`, 'DELETE', { cookie: session.cookie })).status).toBe(403)
    const preflight = await send(`${cluster.http}/v1/caller`, 'OPTIONS', { origin: 'https://evil.example' })
    expect(preflight.headers.get('access-control-allow-origin')).toBeNull()
  })

  test.each(PersonRole.options)("the %s's session opens that role's routes, and no hook", async (role) => {
    const session = await signIn(role)
    const refusalOf = async (method, path) => {
      const url = `${cluster.http}${path.replace(/:\w+/g, 'x')}?unknown=1`
      const { status } = await send(url, method, session, /POST|PUT/.test(method) ? { unknown: 1 } : undefined)
      return [401, 403].includes(status) ? status : undefined
    }
    for (const { method, path, roles } of OPERATIONS)
      expect(await refusalOf(method, path), `${method} ${path}`).toBe(roles.includes(role) ? undefined : 403)
    for (const hook of Object.keys(HOOKS)) expect(await refusalOf('POST', `/v1/runs/r/hooks/${hook}`), hook).toBe(401)
  })

  test('revoking a credential ends its sessions and its unspent links', async () => {
    const [session, unspent] = [
      await signIn('admin', { credential: 'lost' }),
      await linkFor('admin', { credential: 'lost' }),
    ]
    await cluster.api(await cluster.token({ role: 'admin' }), 'POST', '/v1/containments', {
      scope: 'credential',
      target: 'lost',
    })
    expect([await caller(session, other), (await spend(other, unspent)).status]).toEqual([401, 401])
  })

  test('pages cannot be framed or run inline script, and only the assets are served', async () => {
    const { status, headers, text } = await send(`${cluster.http}/console/approvals/run.3`, 'GET')
    expect([status, headers.get('x-frame-options'), headers.get('cache-control')]).toEqual([200, 'DENY', 'no-store'])
    expect(headers.get('content-security-policy')).toMatch(
      /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    )
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|http|\*/)
    expect(headers.getSetCookie()).toEqual([])
    const script = await send(cluster.http + /<script[^>]* src="([^"]+)"/.exec(text)[1], 'GET')
    expect(Object.fromEntries(script.headers)).toMatchObject({
      'content-encoding': 'gzip',
      'cache-control': expect.stringContaining('immutable'),
    })
    for (const path of ['missing.js', '..%2f..%2fcli.js'])
      expect([400, 403, 404]).toContain((await send(`${cluster.http}/console/assets/${path}`, 'GET')).status)
  })
})

test('`cordon up` prints a link that signs its user in', async () => {
  const up = new Part([process.execPath, BIN, 'up', '--port', '0'], /Next, in another/, {
    env: childEnv({ CORDON_HOME: tempFolder() }),
  })
  await up.start()
  try {
    const [link, http] = /(http:\S+)\/console\/#\S+/.exec(up.output)
    const { session } = await spend(http, secretOf(link))
    expect(JSON.parse((await send(`${http}/v1/caller`, 'GET', session)).text)).toMatchObject({
      tenant: 'local',
      role: 'admin',
    })
  } finally {
    await up.stop()
  }
})
