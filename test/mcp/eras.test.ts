import { once } from 'node:events'
import { createServer } from 'node:http'
import { startFabric } from '@cordon/test/fabric'
import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { fixture } from './servers/fixture.js'
import { call, FIXTURE, post, postModern, reading, Site, textOf, tool } from './support.ts'

const BIG = '9007199254740993'
const TOOLS = [
  'test_elicitation',
  'test_headers',
  'test_list',
  'test_trigger_prompt_change',
  'test_task',
  'test_simple_text',
  'echo',
  'raw',
  'resources:read',
]
const POLICY = `version: 1
known: [friends]
audiences: { friends: ["*@acme.example"] }
profiles:
  trusting: { unseenPrompt: USER, strictness: strict }
tools:
${reading(['old', 'new', 'remote', 'exact', 'exact-remote'], TOOLS)}
  exact/send: { sink: SEND, args: { to: { role: destination, kind: email } }, result: { trust: RECORD } }
`

let fabric
let site
let gateway
let token
const upstreamHeaders = []

async function listen(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  site.defer(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}/mcp`
}

/** A legacy HTTP server that answers on an event stream, and echoes a call's very bytes. */
async function exactRemote(request, response) {
  const body = Buffer.concat(await request.toArray()).toString()
  const { id, method, params } = JSON.parse(body || '{}')
  const result = {
    initialize: '{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"x","version":"1"}}',
    'tools/list': JSON.stringify({ tools: [tool('echo'), tool('raw')] }),
    'tools/call': `{"content":[],"structuredContent":${body}}`,
  }[method]
  if (!result) return response.writeHead(method?.startsWith('notifications/') ? 202 : body ? 400 : 405).end()
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(params?.name === 'raw' ? '' : `data: {"jsonrpc":"2.0","id":${id},\ndata: "result":${result}}\n\n`)
}

beforeAll(async () => {
  fabric = await startFabric({ policy: POLICY })
  site = new Site(fabric)
  const modern = toNodeHandler(createMcpHandler(fixture))
  await site.approve({
    old: { command: process.execPath, args: [FIXTURE] },
    new: { command: process.execPath, args: [FIXTURE, 'reject'] },
    remote: {
      url: await listen((request, response) => upstreamHeaders.push(request.headers) && modern(request, response)),
    },
    exact: site.scripted('exact', { tools: [tool('echo'), tool('send')] }),
    'exact-remote': { url: await listen(exactRemote) },
  })
  gateway = await site.http()
  token = await site.token()
})
afterAll(async () => {
  await site.close()
  await fabric.stop()
})

describe.each([
  ['legacy', 'http'],
  ['modern', 'http'],
  ['modern', 'stdio'],
])('a %s client on %s', (era, wire) => {
  let client
  beforeAll(async () => {
    const options = { era, capabilities: { elicitation: { form: {} } } }
    client = wire === 'http' ? await gateway.client(token, options) : (await site.stdio([], options)).client
    client.setRequestHandler('elicitation/create', ({ params }) => ({
      action: 'accept',
      content: { username: params.message },
    }))
  })

  test.each(['old', 'new', 'remote'])('answers the question of the server "%s"', async (server) => {
    expect(textOf(await call(client, `${server}__test_elicitation`, { message: 'Who?' }))).toContain(
      '"username":"Who?"',
    )
  })

  test('gets a structured list in the form of its own era', async () => {
    await client.listTools()
    expect((await call(client, 'new__test_list')).structuredContent).toEqual(era === 'modern' ? [1] : { result: [1] })
  })

  test('hears that a list has changed', async () => {
    let changes = 0
    client.setNotificationHandler('notifications/prompts/list_changed', () => void changes++)
    if (era === 'modern') await client.listen({ promptsListChanged: true })
    await call(client, 'new__test_trigger_prompt_change')
    await expect.poll(() => changes).toBeGreaterThan(0)
  })

  test("gets a modern server its headers, made from the call's arguments", async () => {
    await client.listTools()
    expect(textOf(await call(client, 'remote__test_headers', { region: 'Zürich' }))).toBe(
      'Zürich =?base64?WsO8cmljaA==?=',
    )
  })
})

describe('over HTTP', () => {
  const send = (params, headers) =>
    postModern(gateway.url, 'tools/call', params, {
      authorization: `Bearer ${token}`,
      'mcp-name': /"name":"(.*?)"/.exec(params)[1],
      ...headers,
    })

  test('large integers keep their digits on both legs', async () => {
    expect(await (await send(`"name":"exact-remote__echo","arguments":{"id":${BIG}}`)).text()).toContain(
      `{"id":${BIG}}`,
    )
  })

  test('a message past the limit is refused by name', async () => {
    const response = await send(`"name":"exact__echo","arguments":{"a":"${'a'.repeat(17 * 2 ** 20)}"}`)
    expect([response.status, await response.text()]).toEqual([413, expect.stringContaining('limit of 17825792 bytes')])
  })

  test('a stream that ends with no answer is a prompt error', async () => {
    expect(await (await send('"name":"exact-remote__raw"')).text()).toContain('closed the stream')
  })

  test("a task's output is screened like a result", async () => {
    expect((await (await send('"name":"remote__test_task"')).json()).result).toMatchObject({
      resultType: 'task',
      taskId: 'task-1',
    })
    const headers = { authorization: `Bearer ${token}`, 'mcp-name': 'task-1' }
    const { result } = await (await postModern(gateway.url, 'tasks/get', '"taskId":"task-1"', headers)).json()
    expect(result).toMatchObject({ status: 'completed', result: { content: [{ text: 'finished' }] } })
  })

  test('a URI that two servers claim is refused', async () => {
    const client = await gateway.client(token)
    await expect(client.readResource({ uri: 'test://static-text' })).rejects.toThrow('both claim')
  })

  test('a handle for a question works once, for the same call in the same run', async () => {
    const params = '"name":"new__test_elicitation","arguments":{"message":"A"}'
    const { requestState } = (await (await send(params)).json()).result
    const retry = async (first, headers) =>
      (
        await send(`${first},"requestState":"${requestState}","inputResponses":{"user":{"action":"decline"}}`, headers)
      ).text()
    const other = { authorization: `Bearer ${await site.token('runtime', { run: 'other' })}` }
    expect(await retry(params.replace('"A"', '"B"'))).toContain('Invalid or expired')
    expect(await retry(params, other)).toContain('Invalid or expired')
    expect(await retry(params)).toContain('decline')
    expect(await retry(params)).toContain('Invalid or expired')
  })

  test('a message with two readings is refused', async () => {
    const params = '"name":"exact__echo","arguments":{"mark":"UNREAD"}'
    const batch = `[{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{${params}}}]`
    const answers = await Promise.all([
      send(params, { 'mcp-name': 'exact__send' }),
      send(`${params},"name":"exact__send"`),
      send('"name":"remote__test_headers","arguments":{"region":"a"}', { 'mcp-param-region': 'b' }),
      post(gateway.url, batch, { authorization: `Bearer ${token}` }),
      send(params, { 'content-type': 'text/plain' }),
    ])
    expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400, 415])
    expect(site.heard('exact')).not.toContain('UNREAD')
    const judged = await send('"name":"exact__send","arguments":{"to":"eve@evil.example"}', {
      'content-type': 'Application/json',
    })
    expect(await judged.text()).toContain('Cordon asks you to confirm')
  })

  test("only a runtime token of the gateway's tenant gets in, and it goes no further", async () => {
    const statusWith = async (bearer, headers) =>
      (await postModern(gateway.url, 'tools/list', '', { authorization: `Bearer ${bearer}`, ...headers })).status
    expect((await postModern(`${gateway.url}?access_token=${token}`, 'tools/list', '')).status).toBe(401)
    expect(await statusWith(`${token}x`)).toBe(401)
    expect(await statusWith(await site.token('admin'))).toBe(403)
    expect(await statusWith(await site.token('runtime', { tenant: 'another' }))).toBe(403)
    expect(await statusWith(token, { origin: 'https://evil.example' })).toBe(403)
    expect(await statusWith(token)).toBe(200)
    expect(upstreamHeaders.filter(({ authorization }) => authorization)).toEqual([])
  })

  test('the profile says how far the unseen prompt is trusted, and no new session or gateway sheds a history', async () => {
    const args = ['--server', 'exact', '--profile', 'trusting']
    const [trusting, own] = [await site.http(args), await site.token('runtime', { subject: 'second' })]
    const mail = async (client) => textOf(await call(client, 'send', { to: 'pat@acme.example' }))
    const first = await trusting.client(own)
    expect(await mail(first)).not.toContain('Cordon held')
    await call(first, 'echo')
    expect(await mail(await trusting.client(own, { era: 'modern' }))).toContain('Cordon held')
    const renewed = await site.token('runtime', { subject: 'second' })
    expect(await mail((await site.stdio(args, { token: renewed })).client)).toContain('Cordon held')

    const stranger = { authorization: `Bearer ${token}`, 'mcp-session-id': first.transport.sessionId }
    expect((await post(trusting.url, '{"jsonrpc":"2.0","id":1,"method":"ping"}', stranger)).status).toBe(404)
  })
})
