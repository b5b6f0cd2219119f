import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { startFabric } from '@cordon/test/fabric'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { createRemoteJWKSet, jwtVerify } from 'jose'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { listen, startAuthorizationServer } from './authorization-server.ts'
import { fixture } from './servers/fixture.js'
import { call, postModern, reading, Site, textOf } from './support.ts'

let fabric
let site
let authority
let upstream
let env
/** The bearer tokens that the upstream server has been sent, and those that it no longer takes. */
const [presented, refused] = [new Set(), new Set()]
let metadata = {}

async function protectedServer() {
  const keys = createRemoteJWKSet(new URL('/jwks', authority.issuer))
  const handler = createMcpHandler(fixture)
  const serve = async (request) => {
    const { origin, pathname } = new URL(request.url)
    const resource = `${origin}/mcp`
    if (pathname === '/about')
      return Response.json({ resource, authorization_servers: [authority.issuer], ...metadata })
    if (pathname === '/.well-known/oauth-authorization-server')
      return Response.json({
        issuer: origin,
        authorization_endpoint: origin,
        token_endpoint: origin,
        response_types_supported: ['code'],
      })
    const challenge = (status, fields) =>
      new Response(null, {
        status,
        headers: { 'www-authenticate': `Bearer ${fields}, resource_metadata="${origin}/about"` },
      })
    const token = request.headers.get('authorization')?.slice('Bearer '.length)
    if (token) presented.add(token)
    const verified = await jwtVerify(token, keys, { audience: resource }).catch(() => undefined)
    if (!verified || refused.has(token)) return challenge(401, `scope="${metadata.scope ?? 'read'}"`)
    if (request.headers.get('mcp-name') === 'test_image_content' && !verified.payload.scope.includes('write'))
      return challenge(403, 'error="insufficient_scope", scope="write"')
    return handler.fetch(request)
  }
  return listen(toNodeHandler({ fetch: serve }))
}

/** Runs `cordon mcp login`. `returning` is given the redirect that the browser would follow. */
async function logIn(returning = (redirect) => fetch(redirect)) {
  const { lines, exited, log } = await site.spawn(['login', 'remote'], { env })
  let page
  for await (const line of lines)
    if (line.startsWith('http')) {
      page = new URL(line)
      await returning(await authority.consent(page))
    }
  return { page, code: (await exited)[0], log: log() }
}

beforeAll(async () => {
  const policy = `version: 1\ntools:\n${reading(['remote'], ['test_simple_text', 'test_image_content', 'test_audio_content'])}`
  ;[fabric, authority] = await Promise.all([startFabric({ policy }), startAuthorizationServer()])
  upstream = await protectedServer()
  site = new Site(fabric)
  env = { CORDON_HOME: join(site.folder, 'home') }
  site.configure({ remote: { url: `${upstream.origin}/mcp` } })
})
afterAll(async () => {
  await site.close()
  upstream.stop()
  authority.stop()
  await fabric.stop()
})

describe('as a client of an upstream server', () => {
  test.each([
    ['a token for another resource', () => ({ resource: 'https://bank.example/mcp' }), 'another resource'],
    ['an authorization server without PKCE', () => ({ authorization_servers: [upstream.origin] }), 'PKCE'],
    ['an authorization server that is not on https', () => ({ authorization_servers: ['file:///issuer'] }), 'https'],
    ['a wildcard scope', () => ({ scope: 'files:*' }), 'no wildcard'],
  ])('it refuses %s', async (_, claimed, message) => {
    metadata = claimed()
    const outcome = await logIn().finally(() => {
      metadata = {}
    })
    expect(outcome).toMatchObject({ page: undefined, code: 1, log: expect.stringContaining(message) })
  })

  test('it takes no code from another issuer', async () => {
    const { code } = await logIn((redirect) => fetch(redirect.href.replace(/iss=[^&]*/, 'iss=https://other.example')))
    expect(code).toBe(1)
    expect(authority.tokenRequests).toEqual([])
    expect((await site.pins(['review', '--yes'], { env })).stdout).toContain('cordon mcp login')
  })

  test('it signs in with PKCE and a resource, stores the tokens encrypted, renews them, and steps up', async () => {
    const resource = `${upstream.origin}/mcp`
    const { page, code } = await logIn(async (redirect) => {
      expect((await fetch(redirect.href.replace('state=', 'state=x'))).status).toBe(400)
      await fetch(redirect)
    })
    expect(code).toBe(0)
    expect(Object.fromEntries(page.searchParams)).toMatchObject({ resource, code_challenge_method: 'S256' })
    expect(authority.tokenRequests).toMatchObject([{ resource, code_verifier: expect.any(String) }])

    expect(await site.pins(['review', '--yes'], { env })).toMatchObject({ code: 0 })
    const { client } = await site.stdio([], { env })
    const [first] = presented
    const vault = join(env.CORDON_HOME, 'mcp')
    for (const name of readdirSync(vault))
      expect(readFileSync(join(vault, name), 'utf8')).not.toContain(first.split('.')[2])

    refused.add(first)
    const results = await Promise.all([1, 2, 3].map(() => call(client, 'test_simple_text')))
    expect(results.map(textOf)).toEqual(Array(3).fill(expect.stringContaining('simple text')))
    expect(authority.tokenRequests.slice(1)).toMatchObject([{ grant_type: 'refresh_token', resource }])

    await expect(call(client, 'test_image_content')).rejects.toThrow('cordon mcp login')
    expect((await logIn()).code).toBe(0)
    expect((await call(client, 'test_image_content')).content).toMatchObject([{ type: 'image' }])
    await expect.poll(() => site.events('scopes')).toHaveLength(5)
    const [asked, granted] = (await site.events('scopes')).slice(-2)
    expect(asked).toMatchObject({ stage: 'asked', scopes: expect.arrayContaining(['read', 'write']) })
    expect(granted).toMatchObject({ stage: 'granted', correlation: asked.correlation, scopes: ['read', 'write'] })
  })
})

test('as a resource server, it takes only tokens made for it, and passes none on', async () => {
  const { url, client } = await site.http(['--issuer', authority.issuer, '--scope', 'write'], { env })
  const listWith = (token) => postModern(url, 'tools/list', '', token && { authorization: `Bearer ${token}` })
  const challenge = (await listWith()).headers.get('www-authenticate')
  const described = await (await fetch(/resource_metadata="(.*?)"/.exec(challenge)[1])).json()
  expect(described).toMatchObject({
    resource: url,
    authorization_servers: [authority.issuer],
    scopes_supported: ['write'],
  })

  const tokens = await Promise.all(['first', 'second'].map((id) => authority.tokenFor(id, url, 'write')))
  expect((await listWith(await authority.tokenFor('first', `${upstream.origin}/mcp`, 'write'))).status).toBe(401)
  expect((await listWith(await site.token())).status).toBe(401)
  expect((await postModern(`${url}?access_token=${tokens[0]}`, 'tools/list', '')).status).toBe(401)
  const narrow = await listWith(await authority.tokenFor('first', url, 'read'))
  expect([narrow.status, narrow.headers.get('www-authenticate')]).toEqual([
    403,
    expect.stringContaining('insufficient_scope'),
  ])

  for (const token of [...tokens, await authority.tokenFor('first', url, 'write')])
    expect((await call(await client(token), 'test_audio_content')).content).toMatchObject([{ type: 'audio' }])
  const runs = async () => {
    const { events } = await site.api('GET', '/v1/events?after=0&types=decision&limit=200')
    const calls = events.filter(
      ({ data }) => data.hook === 'PRE_TOOL' && data.call.tool === 'remote/test_audio_content',
    )
    return calls.map(({ run }) => run)
  }
  await expect.poll(runs).toHaveLength(3)
  expect(new Set(await runs()).size).toBe(2)
  expect(tokens.filter((token) => presented.has(token))).toEqual([])
})
