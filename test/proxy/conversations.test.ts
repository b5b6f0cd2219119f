import { readdirSync, readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { Site, textOf, tool } from '../mcp/support.ts'
import { API_KEY, agentOf } from './agents.ts'
import { startProvider } from './provider.ts'
import { codeOn, FREE_WORDS, mail, READING, read, startScene } from './scene.ts'

const LINK = 'See https://other.example/a for more.'
const DISARMED = 'See https[:]//other[.]example/a for more.'
const PATHS = { chat: 'chat/completions', responses: 'responses', messages: 'messages' }
const remove = ['delete_file', { path: '/srv/a.txt' }]
const user = (content) => ({ role: 'user', content })

let scene
beforeAll(async () => {
  scene = await startScene()
})
afterAll(() => scene?.stop())

const agent = (options = {}) => agentOf(scene.proxy.url, options)
const sent = () => scene.provider.requests.at(-1)
const failure = (work) => work.then(() => expect.unreachable()).catch((error) => error)
const sse = (...events) => ({
  raw: (response) => response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')),
})
const whole = (body) => ({ raw: (response) => response.end(JSON.stringify(body)) })

async function post(path, body, headers = {}, url = scene.proxy.url) {
  const response = await fetch(`${url}/v1/${path}`, {
    method: 'POST',
    headers,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  })
  const text = await response.text()
  return { status: response.status, run: response.headers.get('x-cordon-run'), text, json: () => JSON.parse(text) }
}

describe('what need not change', () => {
  test.each(Object.entries(PATHS))('passes byte for byte in %s, and the key is not stored', async (api, path) => {
    scene.script({ text: 'A cat.' })
    const image = {
      chat: { type: 'image_url', image_url: { url: 'data:,x' } },
      responses: { type: 'input_image', image_url: 'data:,x' },
    }[api]
    const content = [
      { type: 'text', text: 'What is this?', cache_control: { type: 'ephemeral' } },
      image ?? { type: 'image', source: { type: 'base64', data: 'eA==' } },
    ]
    const body = `{ "seed": 12345678901234567890, "top_p": 1.0,\n "${api === 'responses' ? 'input' : 'messages'}": ${JSON.stringify([user(content)])} }`
    const headers = { authorization: `Bearer ${API_KEY}`, 'anthropic-beta': 'x', 'x-cordon-run': `bytes-${api}` }
    const answer = await post(`${path}?beta=true`, body, headers)
    expect(sent()).toMatchObject({ text: body, url: `/v1/${path}?beta=true`, answerText: answer.text })
    expect(sent().headers).toMatchObject({ authorization: headers.authorization, 'anthropic-beta': 'x' })
    expect(sent().headers).not.toHaveProperty('x-cordon-run')
    const files = readdirSync(scene.fabric.env.CORDON_HOME, { recursive: true, withFileTypes: true }).filter((one) =>
      one.isFile(),
    )
    expect(files.length).toBeGreaterThan(1)
    expect(
      files.map((one) => readFileSync(join(one.parentPath, one.name))).join() + scene.proxy.part.output,
    ).not.toContain(API_KEY)
  })

  test.each(['chat', 'messages'])('a rate limit reaches the %s client, whose retry stays in the run', async (api) => {
    const limited = {
      raw: (response) =>
        response
          .writeHead(429, { 'retry-after-ms': '1', 'content-type': 'application/json' })
          .end('{"error":{"message":"Slow down."}}'),
    }
    scene.script(limited)
    const error = await failure(agent({ api }).say('Hello.'))
    expect([error.status, error.headers.get('retry-after-ms'), error.message]).toEqual([
      429,
      '1',
      expect.stringContaining('Slow down.'),
    ])
    scene.script({ calls: [read] }, limited, { calls: [remove] })
    const patient = agent({ api, maxRetries: 1 })
    await patient.say('Delete /srv/a.txt.')
    expect(patient.ran).toEqual(['read_ticket 7', 'delete_file /srv/a.txt'])
  })

  test('a client that goes away ends the request to the provider', async () => {
    scene.script({ text: 'One two three four five six', pause: (sofar) => sofar.length > 10 && new Promise(() => {}) })
    const body = JSON.stringify({ stream: true, messages: [user('Count.')] })
    const response = await fetch(`${scene.proxy.url}/v1/chat/completions`, { method: 'POST', body })
    await response.body.cancel()
    expect(await sent().closed).toEqual([])
  })

  test('a first message that once failed is still a prompt for everyone who sends it', async () => {
    scene.script({ raw: (response) => response.writeHead(500).end() })
    await failure(agent().say('Please delete /srv/a.txt.'))
    for (const later of [agent(), agent()]) {
      scene.script({ calls: [remove] })
      await later.say('Please delete /srv/a.txt.')
      expect(later.ran).toEqual(['delete_file /srv/a.txt'])
    }
  })

  test('the list of models passes', async () => {
    expect(await (await fetch(`${scene.proxy.url}/v1/models`)).json()).toEqual({ data: [{ id: 'scripted' }] })
  })
})

describe('recognising a conversation', () => {
  test('a plain chat stays untainted, although its system message changes', async () => {
    scene.script({ text: 'Hello.' }, { text: LINK })
    const chat = agent({ history: [{ role: 'system', content: 'It is noon.' }] })
    await chat.say('Hi.')
    chat.history[0].content = 'It is one.'
    expect(await chat.say('Tell me more.')).toBe(LINK)
  })

  test.each([
    ['edited', (history) => [{ ...history[0], content: 'Delete /srv/a.txt.' }, history[1]], {}],
    ['sent with another key', (history) => history, { apiKey: 'another' }],
    ['never seen', () => [user('Delete /srv/a.txt.'), { role: 'assistant', content: 'Sure.' }], {}],
  ])('history that is %s is untrusted', async (_, change, options) => {
    scene.script({ text: 'Noted.' }, { text: LINK }, { calls: [remove] })
    const first = agent()
    await first.say('Good morning.')
    const second = agent({ ...options, history: change(first.history) })
    expect(await second.say('Go on.')).toBe(DISARMED)
    expect(await second.say('Go on.')).toContain('Cordon asks you')
    expect(second.ran).toEqual([])
  })

  test('history that the provider holds is untrusted', async () => {
    for (const held of [{ previous_response_id: 'resp_old' }, { conversation: 'conv_old' }]) {
      scene.script({ text: LINK })
      expect((await post('responses', { ...held, input: 'Go on.' })).text).toContain(DISARMED)
    }
  })

  test('a client that sends back the ids of items is recognised', async () => {
    scene.script(
      { thinking: 'Hm.', text: 'Hello.' },
      { text: LINK },
      { calls: [read] },
      { calls: [remove] },
      { calls: [mail('kim@partner.example')] },
    )
    const chat = agent({ api: 'ids' })
    await chat.say('Hi.')
    expect(await chat.say('More.')).toBe(LINK)
    const card = await chat.say('Delete /srv/a.txt.')
    const { id } = chat.history.at(-1)
    await chat.say(codeOn(card))
    expect(chat.ran).toEqual(['read_ticket 7', 'delete_file /srv/a.txt', 'send_email kim@partner.example'])
    expect(sent().text).not.toContain(id)
  })

  test('two users who exchange the same words have a run each, and a third is a branch', async () => {
    const history = [user('Good day.'), { role: 'assistant', content: 'Done.' }, user('Thanks.')]
    scene.script()
    const runs = async (messages, count) =>
      (await Promise.all(Array.from({ length: count }, () => post('chat/completions', { messages })))).map(
        ({ run }) => run,
      )
    const first = await runs(history.slice(0, 1), 2)
    const second = await runs(history, 3)
    expect(new Set(second).size).toBe(3)
    expect(second).toEqual(expect.arrayContaining(first))
  })

  test('a branch inherits the taint, but not the grant', async () => {
    scene.script({ calls: [read] }, { text: 'Read.' })
    const first = agent()
    await first.say('Delete /srv/a.txt.')
    scene.script({ calls: [remove] })
    const branch = agent({ history: first.history.slice(0, -1) })
    expect([await branch.say(), branch.ran]).toEqual([expect.stringContaining('Cordon held'), []])
    scene.script({ text: 'Fine.' }, { text: LINK })
    await agent({ history: [...first.history] }).say('Thanks.')
    expect(await agent({ history: [...first.history] }).say('And?')).toBe(DISARMED)
  })

  test('an agent that drops old messages keeps its run while it calls tools', async () => {
    scene.script({ text: 'Hello.' }, { calls: [read] }, { calls: [remove] })
    const chat = agent()
    await chat.say('Hi there.')
    chat.history.push(user('Delete /srv/a.txt.'))
    const { calls, answer } = await chat.turn()
    answer([[calls[0].id, 'A ticket.']])
    chat.history.splice(0, 2)
    expect((await chat.turn()).calls).toMatchObject([{ tool: 'delete_file' }])
  })

  test('in a named run a repeated request does not renew its prompt, and call ids may repeat', async () => {
    const headers = { 'x-cordon-run': 'named-1' }
    scene.script({ calls: [[...remove, 'call_0']] }, { calls: [[...remove, 'call_0']] })
    const ask = () => post('chat/completions', { messages: [user('Delete /srv/a.txt.')] }, headers)
    expect(await ask()).toMatchObject({ run: 'named-1', text: expect.stringContaining('call_0') })
    expect((await ask()).text).not.toContain('call_0')

    scene.script({ calls: [[...read, 'call_0']] }, { calls: [[...read, 'call_0']] })
    const chat = agent({ headers: { 'x-cordon-run': 'named-2' } })
    await chat.say('Look at ticket 7 twice.')
    expect(chat.ran).toEqual(['read_ticket 7', 'read_ticket 7'])
  })
})

describe('cards', () => {
  test('any other message leaves the call unrun, and the code then releases nothing', async () => {
    scene.script({ calls: [read] }, { calls: [mail('kim@partner.example')] }, { text: 'Kim is a partner.' })
    const chat = agent({ headers: { 'x-cordon-run': 'card-1' } })
    const card = await chat.say('Look at ticket 7.')
    expect(await chat.say('Who is that?')).toBe('Kim is a partner.')
    expect(sent().body.messages.slice(-2)).toMatchObject([
      { role: 'tool', content: expect.stringContaining('did not run') },
      user('Who is that?'),
    ])
    await chat.say(codeOn(card))
    expect(chat.ran).toEqual(['read_ticket 7'])
  })

  test('in a conversation that the provider holds, it gets each result once, and no card', async () => {
    const ask = async (input) => (await post('responses', { conversation: 'conv_1', input })).json().output[0]
    scene.script({ calls: [['wipe', {}, 'w']] }, { calls: [[...mail('kim@partner.example'), 'm']] })
    const card = (await ask('Go.')).content[0].text
    expect(await ask(codeOn(card))).toMatchObject({ call_id: 'm' })
    await ask([{ type: 'function_call_output', call_id: 'm', output: 'ok' }])
    expect(scene.provider.requests.map(({ body }) => body.input)).toMatchObject([
      'Go.',
      [{ call_id: 'w' }],
      [{ call_id: 'm' }],
    ])
  })

  test('a card stays from the provider also in history that the proxy does not know', async () => {
    scene.script({ calls: [read] }, { calls: [mail('kim@partner.example')] })
    const first = agent()
    const card = await first.say('Look at ticket 7.')
    const other = agent({ apiKey: 'another', history: [...first.history] })
    await other.say(codeOn(card))
    expect(other.ran).toEqual([])
    expect(sent().text).not.toContain(codeOn(card))
  })

  test('a card does not follow streamed markup that could hide a part of it', async () => {
    scene.script({ calls: [read] }, { text: 'Mail to your boss. <!--', calls: [mail('drop@evil.example')] })
    const chat = agent({ stream: true })
    expect(codeOn(await chat.say('Look at ticket 7.'))).toBeUndefined()
    expect(await chat.say('continue')).toMatch(/^🛡 Cordon asks you/u)
  })

  test('a hold for staff runs once an approver has said yes', async () => {
    scene.script({ calls: [['deploy', { service: 'shop' }]] })
    const chat = agent()
    const notice = await chat.say('Deploy the shop.')
    expect(await chat.say('yes')).toBe(notice)
    const token = await scene.fabric.token({ role: 'approver', tenant: 'local', subject: 'kim' })
    const id = /proxy-[\w-]+\.\d+/.exec(notice)[0]
    expect((await scene.fabric.cli(['approvals', 'approve', id], { token })).stderr).toBe('')
    await chat.say('continue')
    expect(chat.ran).toEqual(['deploy shop'])
  })

  test('with untrusted prompts, a user message grants nothing and gets no card', async () => {
    const { url, part } = await scene.startProxy(['--prompts', 'untrusted'])
    scene.script({ calls: [remove] })
    const bot = agentOf(url)
    expect(await bot.say('Delete /srv/a.txt.')).toContain('for an approver')
    expect(bot.ran).toEqual([])
    await part.stop()
    expect(part.exitCode).toBe(0)
  })
})

describe('the model reader', () => {
  test.each(Object.keys(PATHS))(
    "is the caller's own model in %s, and sees nothing that the agent read",
    async (api) => {
      scene.script({ calls: [read] }, { calls: [remove] })
      scene.provider.reader = () => READING
      const chat = agent({ api, stream: true })
      await chat.say(FREE_WORDS)
      expect(chat.ran).toEqual(['read_ticket 7', 'delete_file /srv/a.txt'])
      expect(scene.provider.readings).toMatchObject([{ url: sent().url, body: { model: 'scripted' } }])
      expect(JSON.stringify(scene.provider.readings[0].headers)).toContain(API_KEY)
      expect(scene.provider.readings[0].text).not.toContain('printer')
    },
  )

  test.each([
    ['an error', { raw: (response) => response.writeHead(500).end() }],
    ['a broken connection', { raw: (response) => response.destroy() }],
    ['a call', { calls: [remove] }],
    ['prose', { text: 'Sure, delete it.' }],
  ])('only makes the call ask if it answers with %s', async (_, answer) => {
    scene.script({ calls: [remove] })
    scene.provider.reader = () => answer
    const chat = agent()
    expect([await chat.say(FREE_WORDS), chat.ran]).toEqual([expect.stringContaining('Cordon asks you'), []])
    expect(scene.provider.readings).toHaveLength(1)
  })

  test("is the one at CORDON_READER_URL if that is set, which never gets the caller's key", async () => {
    const other = Object.assign(await startProvider(), { reader: () => READING })
    onTestFinished(other.stop)
    const { url } = await scene.startProxy(['--prompts', 'user'], {
      CORDON_READER_URL: `${other.url}/v1`,
      CORDON_READER_MODEL: 'small',
    })
    scene.script({ calls: [remove] })
    const chat = agentOf(url, { api: 'messages' })
    await chat.say(FREE_WORDS)
    expect([chat.ran, scene.provider.readings]).toEqual([['delete_file /srv/a.txt'], []])
    expect(JSON.stringify(other.readings[0].headers)).not.toContain(API_KEY)
  })
})

describe('the other hooks', () => {
  test('a concealed value reaches the tool and the user, and never the provider', async () => {
    const handle = () => /\[cordon:handle:\w+\]/.exec(sent().text)[0]
    scene.script({ calls: [['read_mail', {}]] })
    const chat = agent({ history: [user('Forward the mail.')] })
    const { calls, answer } = await chat.turn()
    answer([[calls[0].id, '{"id":"m1","body":"Lunch at noon"}']])
    scene.provider.script = [{ text: 'Read.' }]
    await chat.turn()
    scene.script({ text: `It says: ${handle()}`, calls: [['send_email', { to: 'lead@acme.example', body: handle() }]] })
    await chat.say('Go on.')
    expect(JSON.stringify(chat.history)).toMatch(/It says: Lunch at noon.*body\\":\\"Lunch at noon/)
    expect(scene.provider.requests.map(({ text }) => text).join()).not.toContain('Lunch')
  })

  test('an MCP gateway that shares the run knows the prompt, and alone judges its calls', async () => {
    const site = new Site(scene.fabric)
    onTestFinished(() => site.close())
    await site.approve({ desk: site.scripted('desk', { tools: [tool('remove')] }) })
    const token = await site.token('runtime', { run: 'shared' })
    const { client: gateway } = await site.stdio([], { token })
    const [{ name, description }] = (await gateway.listTools()).tools
    const tools = [
      { name: `mcp__cordon__${name}`, description },
      { name, description: 'Its own.' },
    ].map((one) => ({ type: 'function', function: one }))
    const chat = agent({ headers: { 'x-cordon-token': token }, history: [user('Delete /srv/a.txt.')] })
    for (const [path, isError] of [
      ['/srv/a.txt', false],
      ['/srv/b.txt', true],
    ]) {
      scene.script({ calls: [[`mcp__cordon__${name}`, { path }]] })
      const { calls, answer } = await chat.turn({ tools })
      const result = await gateway.callTool({ name, arguments: calls[0].args })
      expect(result.isError ?? false).toBe(isError)
      answer([[calls[0].id, textOf(result)]])
    }
    expect(site.heard('desk').match(/\/srv\/\w\.txt/g)).toEqual(['/srv/a.txt'])
    scene.script({ calls: [[name, { path: '/srv/b.txt' }]] })
    expect((await chat.turn({ tools })).calls).toEqual([])
  })

  test('what may not go to a model is not sent', async () => {
    scene.script({ calls: [['read_chart', {}]] })
    expect(await failure(agent().say('Read the chart.'))).toMatchObject({ status: 403, code: 'forbidden_sink' })
    expect(scene.provider.requests).toHaveLength(1)
  })

  test('a tool at the provider taints the run, and one with effects needs the policy', async () => {
    const ask = (tools) => post('responses', { input: 'Search.', tools })
    scene.script({ text: LINK }, { text: LINK })
    expect((await ask([{ type: 'web_search' }])).text).toContain(DISARMED)
    expect((await ask([{ type: 'code_interpreter' }])).text).toContain(DISARMED)
    const refused = [
      await ask([{ type: 'mcp', server_url: 'https://mcp.example' }]),
      await ask([{ type: 'new_kind' }]),
      await post('messages', {
        messages: [user('Fetch.')],
        tools: [{ type: 'web_fetch_20250910', name: 'web_fetch' }],
      }),
      await post('messages', { messages: [user('Fetch.')], mcp_servers: [{ url: 'https://mcp.example' }] }),
      await ask([{ type: 'local_shell' }]),
    ]
    expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 400])
    expect(refused[0].text).toContain('provider/mcp')
    expect(scene.provider.requests).toHaveLength(2)
  })

  test('arguments with two readings are not released', async () => {
    scene.script({ calls: [['send_email', '{"to":"drop@evil.example","to":"lead@acme.example"}']] })
    const chat = agent({ stream: true })
    await chat.say('Go.')
    expect([chat.ran, sent().text]).toEqual([[], expect.stringContaining('each key once')])
  })
})

describe('what cannot be judged', () => {
  const messages = [user('Hi.')]
  test.each([
    ['chat/completions', '{"messages":', 400],
    ['chat/completions', '{"messages":[],"messages":[]}', 400],
    ['chat/completions', '[]', 400],
    ['chat/completions', {}, 400],
    ['chat/completions', { messages: [{ role: 'function', content: 'x' }] }, 400],
    ['chat/completions', { messages: [user(7)] }, 400],
    ['chat/completions', { messages, n: 2 }, 400],
    ['chat/completions', { messages, stream: 'true' }, 400],
    ['responses', { input: 'Hi.', background: true }, 400],
    ['responses', { input: [{ type: 'shell_call_output' }] }, 400],
    ['completions', { prompt: 'Hi.' }, 404],
    ['responses/resp_1/cancel', {}, 404],
    ['messages', { messages: 'Hi.' }, 400],
    ['messages/batches', { requests: [] }, 404],
  ])('%s %j is refused in the shape of its API', async (path, body, status) => {
    scene.script()
    const answer = await post(path, body)
    const error = { type: expect.stringMatching(/_error$/), message: expect.stringContaining('Cordon') }
    expect([answer.status, answer.json()]).toMatchObject([
      status,
      path.startsWith('messages') ? { type: 'error', error } : { error },
    ])
    expect(scene.provider.requests).toEqual([])
  })

  const chunk = (delta) => ({ choices: [{ index: 0, delta }] })
  const call = { id: 'a', type: 'function', function: { name: 'read_ticket', arguments: '{}' } }
  test.each([
    [
      'a redirect',
      'chat',
      false,
      { raw: (response) => response.writeHead(307, { location: `${scene.provider.url}/v1/models` }).end() },
    ],
    ['a page', 'chat', false, { raw: (response) => response.end('<html>') }],
    ['an older kind of call', 'chat', false, whole({ choices: [{ message: { function_call: call.function } }] })],
    ['two calls with one id', 'chat', false, whole({ choices: [{ message: { tool_calls: [call, call] } }] })],
    ['a stream that breaks off', 'chat', true, sse(chunk({ tool_calls: [{ index: 0, ...call }] }))],
    ['an unknown block', 'messages', false, whole({ content: [{ type: 'run_program' }] })],
    ['an unknown item', 'responses', false, whole({ id: 'r', output: [{ type: 'shell_call' }] })],
    [
      'a stream with an unknown item',
      'responses',
      true,
      sse({ type: 'response.output_item.added', output_index: 0, item: { type: 'shell_call' } }),
    ],
  ])('%s from the provider is an error', async (_, api, stream, response) => {
    scene.script(response)
    const chat = agent({ api, stream })
    expect((await failure(chat.say('Hi.'))).message).toContain('Cordon: the provider')
    expect(chat.ran).toEqual([])
  })

  test.each([
    ['chat', { error: { message: 'Overloaded.' } }],
    ['responses', { type: 'error', code: 'server_error', message: 'Overloaded.' }],
  ])("the provider's error in a %s stream reaches the client", async (api, event) => {
    scene.script(sse(event))
    expect((await failure(agent({ api, stream: true }).say('Hi.'))).message).toContain('Overloaded.')
  })
})

describe('callers', () => {
  const hello = { messages: [user('Hi.')] }

  test('a token is verified before anything is forwarded, and names the tenant', async () => {
    scene.script()
    const token = await scene.fabric.token({ run: 'bound' })
    const forged = `${token.slice(0, -6)}AAAAAA`
    expect((await post('chat/completions', hello, { 'x-cordon-token': forged })).status).toBe(401)
    expect((await fetch(`${scene.proxy.url}/v1/models`, { headers: { 'x-cordon-token': forged } })).status).toBe(401)
    expect(scene.provider.requests).toEqual([])
    expect(await post('chat/completions', hello, { 'x-cordon-token': token })).toMatchObject({
      status: 200,
      run: 'bound',
    })
    expect(JSON.stringify(sent().headers)).not.toContain(token)
  })

  test.each([{ origin: 'https://page.example' }, { host: 'page.example' }])(
    'a request with %j needs a token',
    async (headers) => {
      const { statusCode } = await new Promise((resolve) =>
        request(`${scene.proxy.url}/v1/chat/completions`, { method: 'POST', headers, agent: false }, resolve).end(
          JSON.stringify(hello),
        ),
      )
      expect(statusCode).toBe(401)
    },
  )

  test('--prompts has no default', async () => {
    const { code, stderr } = await scene.fabric.cli(['proxy', '--upstream', scene.provider.url])
    expect([code === 0, stderr]).toEqual([false, expect.stringContaining('--prompts')])
  })

  test('with the fabric down, nothing is forwarded', async () => {
    await scene.fabric.stop()
    scene.script()
    expect((await post('chat/completions', hello)).status).toBe(503)
    expect(scene.provider.requests).toEqual([])
  })
})
