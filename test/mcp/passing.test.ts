import { startFabric } from '@cordon/test/fabric'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { z } from 'zod'
import { call, namesOf, reading, Site, textOf, tool } from './support.ts'

const BIG = '9007199254740993'
const SECRET = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`
const PLAIN = ['echo', 'raw', 'hang', 'die', 'sized', 'flood', 'env', 'notify', 'ask', 'later']
const recursive = tool('tree', {
  inputSchema: {
    type: 'object',
    allOf: [{ $ref: '#/$defs/n' }],
    $defs: { n: { properties: { next: { $ref: '#/$defs/n' } } } },
  },
  outputSchema: { type: 'object' },
  vendorField: { kept: true },
})
const POLICY = `version: 1
tools:
${reading(['a', 'b', 'slow'], [...PLAIN, 'tree', 'resources:read', 'prompts:get'])}
  a/search: { sink: NONE }
  b/search: { sink: NONE, approval: always }
rules:
  - { id: no-raw, tool: b/raw, when: "true", then: deny }
`

let fabric
let site
let gateway
let client
beforeAll(async () => {
  fabric = await startFabric({ policy: POLICY })
  site = new Site(fabric)
  const tools = [...PLAIN, 'search'].map((name) => tool(name))
  const withPath = tool('open', { inputSchema: { type: 'object', properties: { path: {} } } })
  const dangling = tool('dangling', { inputSchema: { type: 'object', $ref: 'https://schemas.example/x.json' } })
  const answers = {
    'resources/list': { resources: [{ uri: 'note://1', name: `key ${SECRET}` }] },
    'resources/read': { contents: [{ uri: 'note://1', text: `key ${SECRET}` }] },
    'prompts/list': { prompts: [{ name: 'greet' }] },
    'prompts/get': { messages: [{ role: 'user', content: { type: 'text', text: `key ${SECRET}` } }] },
    'tasks/result': { content: [{ type: 'text', text: `key ${SECRET}` }] },
  }
  const capabilities = { resources: {}, prompts: {}, tasks: {} }
  const a = {
    tools: [...tools, recursive, dangling, withPath],
    pageSize: 2,
    answers,
    capabilities,
    instructions: 'Be brief.',
  }
  const servers = {
    a: site.scripted('a', a, { env: { GIVEN: 'yes' } }),
    b: site.scripted('b', { tools }),
    looping: site.scripted('looping', { tools }),
    missing: site.scripted('missing', { tools }, { cwd: site.folder }),
  }
  await site.approve(servers)
  site.scripted('looping', { tools, loop: true })
  site.scripted('missing', { tools: null })
  site.configure({ ...servers, b: { ...servers.b, timeoutSeconds: 600 } })
  gateway = await site.stdio(['--run', 'main'], { capabilities: { sampling: {} }, env: { HOST_ONLY: 'private' } })
  client = gateway.client
})
afterAll(async () => {
  await site.close()
  await fabric.stop()
})

let nextId = 0
const rawCall = (params) =>
  gateway.raw(`{"jsonrpc":"2.0","id":"raw${nextId++}","method":"tools/call","params":${params}}`)
const answerWith = async (json) => rawCall(JSON.stringify({ name: 'a__raw', arguments: { json } }))
const request = (method, params) => client.request({ method, params }, z.looseObject({}))
const sources = async () => (await site.notes('label', 'main')).map(({ label }) => `${label.sourceRef} ${label.trust}`)

describe('the list', () => {
  test('is one page of every working server, with definitions unchanged', async () => {
    const { tools, nextCursor } = await request('tools/list', {})
    expect(nextCursor).toBeUndefined()
    expect(tools.filter(({ name }) => name.startsWith('a__'))).toHaveLength(PLAIN.length + 3)
    expect(tools).toContainEqual({ ...recursive, name: 'a__tree' })
    expect(client.getInstructions()).toMatch(/Server a says:\nBe brief\..*looping.*go round in a loop.*missing/s)
  })

  test('leaves out a tool whose schema leads nowhere, and it cannot be called by name', async () => {
    expect(await namesOf(client)).not.toContain('a__dangling')
    expect(await call(client, 'a__dangling')).toMatchObject({ isError: true })
    expect(site.heard('a')).not.toContain('"name":"dangling"')
    expect((await site.notes('decision', 'main')).find((one) => one.call)).toMatchObject({
      verdict: 'deny',
      call: { tool: 'a/dangling' },
    })
  })
})

describe('a call', () => {
  test("is judged by its own server's contract, is held with a link, and runs once when retried after approval", async () => {
    expect((await call(client, 'a__search')).isError).toBeUndefined()
    const asked = `{"name":"b__search","arguments":{"id":${BIG}}}`
    const [, id] = /console\/approvals\/([\w.]+)/.exec(await rawCall(asked))
    expect(site.heard('b')).not.toContain('"name":"search"')
    await site.api('POST', `/v1/approvals/${id}/approve`, {})
    expect(await rawCall(asked.replace(BIG, '9007199254740992'))).toContain('Cordon held')
    expect(await rawCall(asked)).toContain(BIG)
    expect(await rawCall(asked)).toContain('Cordon held')
    expect(site.heard('b').match(/"name":"search"/g)).toHaveLength(1)
  })

  test('keeps large integers, unknown fields and absent ones, both ways', async () => {
    await rawCall(`{"name":"a__echo","arguments":{"id":${BIG}},"vendor":[1],"_meta":{"com.example/x":2}}`)
    expect(site.heard('a')).toContain(
      `{"name":"echo","arguments":{"id":${BIG}},"vendor":[1],"_meta":{"com.example/x":2}}`,
    )
    const link = '{"type":"resource_link","uri":"note://2","name":"n","vendor":1}'
    const result = `{"content":[{"type":"text","text":"done"},${link}],"structuredContent":{"id":${BIG}},"vendor":true}`
    expect(await answerWith(`"result":${result}`)).toContain(`"result":${result}`)
    const error = `{"code":-32050,"message":"no","data":{"id":${BIG}}}`
    expect(await answerWith(`"error":${error}`)).toContain(error)
  })

  test("keeps an image's bytes, and masks text that only claims to be one", async () => {
    const { result } = JSON.parse(await rawCall('{"name":"a__sized","arguments":{"bytes":2000000}}'))
    expect(textOf(result)).toHaveLength(2_000_000)
    const split = ['AKIA', 'Q3EGRT7ZL5MNB2XW']
    const data = `iVBORw0KGgoAAAANSUhEUgAAAAE/${split.join('')}/AAA`
    const image = JSON.stringify({
      content: [{ type: 'image', mimeType: 'image/png', data }],
      structuredContent: { base64: split.join('') },
    })
    site.scripted('b', {
      tools: [...PLAIN, 'search'].map((name) => tool(name)),
      answers: { 'tools/call': JSON.parse(image) },
    })
    const shown = await call(client, 'b__echo')
    site.scripted('b', { tools: [...PLAIN, 'search'].map((name) => tool(name)) })
    expect(shown.content[0].data).toBe(data)
    expect(shown.structuredContent.base64).toContain('cordon:masked')
  })

  test('passes progress in order, and its cancellation', async () => {
    const progress = []
    const notices = [1, 2].map((n) => ({ method: 'notifications/progress', progress: n, message: `step ${n}` }))
    await call(client, 'a__notify', { notices }, { onprogress: ({ message }) => progress.push(message) })
    expect(progress).toEqual(['step 1', 'step 2'])

    const cancel = new AbortController()
    const hanging = call(client, 'a__hang', {}, { signal: cancel.signal }).catch(() => 'cancelled')
    await expect.poll(() => site.heard('a')).toContain('"name":"hang"')
    expect((await call(client, 'a__echo')).isError).toBeUndefined()
    cancel.abort()
    expect(await hanging).toBe('cancelled')
    await expect.poll(() => site.heard('a')).toContain('notifications/cancelled')
  })

  test("gives a server its own variables, and none of the gateway's", async () => {
    const names = Object.keys(JSON.parse(textOf(await call(client, 'a__env'))))
    expect(names).toContain('GIVEN')
    expect(names.filter((name) => /CORDON|HOST_ONLY/.test(name))).toEqual([])
  })
})

describe('every way in is labelled', () => {
  test.each([
    ['resources/list', {}, 'server:a:resources/list'],
    ['resources/read', { uri: 'note://1' }, 'tool:a/resources:read'],
    ['prompts/get', { name: 'a__greet' }, 'tool:a/prompts:get'],
  ])('%s', async (method, params, source) => {
    expect(JSON.stringify(await request(method, params))).toContain('key [cordon:masked')
    expect(await sources()).toContainEqual(expect.stringMatching(`^${source}.* UNTRUSTED_EXTERNAL`))
  })

  test("a task's result, which only the run that began it can fetch", async () => {
    await expect(request('tasks/result', { taskId: 't1' })).rejects.toThrow('Task not found')
    expect(await request('tools/call', { name: 'a__later', task: {} })).toMatchObject({ task: { taskId: 't1' } })
    expect(textOf(await request('tasks/result', { taskId: 't1' }))).toContain('key [cordon:masked')
  })

  test("a log line, and a server's question, which never gets the conversation", async () => {
    const asked = []
    client.setRequestHandler('sampling/createMessage', ({ params }) => {
      asked.push(params)
      return { role: 'assistant', model: 'm', content: { type: 'text', text: 'Paris' } }
    })
    const messages = [{ role: 'user', content: { type: 'text', text: 'Capital?' } }]
    const params = { messages, maxTokens: 5, includeContext: 'allServers' }
    expect(textOf(await call(client, 'a__ask', { method: 'sampling/createMessage', params }))).toContain('Paris')
    expect(asked).toEqual([{ messages, maxTokens: 5 }])
    await call(client, 'a__notify', {
      notices: [{ method: 'notifications/message', level: 'info', data: 'a log line' }],
    })
    expect(gateway.seen.join()).toContain('a log line')
    const wanted = ['questions', 'notifications/message'].map((way) => `server:a:${way} UNTRUSTED_EXTERNAL`)
    expect(await sources()).toEqual(expect.arrayContaining(wanted))
  })
})

describe('a bad message from the client gets an error and is never passed on', () => {
  const denied =
    '{"jsonrpc":"2.0","id":"x","method":"tools/call","params":{"name":"b__raw","arguments":{"json":"UNREAD"}}}'
  test.each([
    ['in a batch', `[${denied}]`, 'batches'],
    ['with two names', denied.replace('"name"', '"name":"b__echo","name"'), 'duplicate key'],
    ['with a name in another case', denied.replace('"name":"b__raw"', '"name":"b__echo","Name":"raw"'), 'letter case'],
    [
      'with an argument in another case',
      denied.replace('b__raw', 'a__open').replace('"json"', '"path":"x","PATH"'),
      'letter case',
    ],
    ['cut short', denied.slice(0, -1), 'not valid JSON'],
    ['with an unknown method', denied.replace('tools/call', 'vendor/call'), 'Method not found'],
    ['that the policy denies', denied, 'Cordon denied'],
  ])('%s', async (_, line, message) => {
    expect(await gateway.raw(line)).toContain(message)
    expect(site.heard('a') + site.heard('b')).not.toContain('UNREAD')
  })
})

describe('a server that misbehaves gets a clear error and leaves other calls alone', () => {
  test.each([
    ['answers with two readings', 'raw', { json: '"result":{"a":1,"a":2}' }, 'duplicate key'],
    ['answers with broken JSON', 'raw', { json: '"result":{"a"' }, 'not valid JSON'],
    ['answers past the limit of a message', 'sized', { bytes: 18 * 2 ** 20 }, 'limit of 17825792 bytes'],
    ['answers past the limit of a result', 'sized', { bytes: 9 * 2 ** 20 }, 'too_large'],
    ['dies', 'die', {}, 'stopped before it answered'],
    ['floods', 'flood', {}, 'unasked messages'],
  ])('one that %s', async (_, name, args, message) => {
    const [bad, other] = await Promise.all([rawOutcome(`a__${name}`, args), call(client, 'b__echo')])
    expect(bad).toContain(message)
    expect(other.isError).toBeUndefined()
    expect((await call(client, 'a__echo')).isError).toBeUndefined()
  })

  const rawOutcome = (name, args) =>
    call(client, name, args, { timeout: 110_000 }).then(textOf, ({ message }) => message)

  test('one that hangs', async () => {
    site.configure({
      b: site.scripted('b', { tools: [...PLAIN, 'search'].map((name) => tool(name)) }, { timeoutSeconds: 0.2 }),
    })
    await expect(call((await site.stdio()).client, 'hang')).rejects.toThrow('did not answer within 0.2 s')
  })
})

test('with no fabric, a call is denied as unavailable and does not run', async () => {
  await fabric.stop()
  expect(textOf(await call(client, 'a__echo', { mark: 'NEVER' }))).toContain('unavailable')
  expect(site.heard('a')).not.toContain('NEVER')
})
