import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { setTimeout } from 'node:timers/promises'

/** One response of the scripted model. `pause` is awaited before each piece of a stream, with the text so far. */
export interface Scripted {
  text?: string
  thinking?: string
  calls?: [tool: string, args: unknown, id?: string][]
  pause?: (sofar: string) => unknown
  /** Answers in its own way instead. */
  raw?: (response) => void
}

const id = (prefix) => `${prefix}${randomBytes(12).toString('hex')}`
const pieces = (text = '') => text.match(/.{1,5}/gsu) ?? []
const json = (args) => (typeof args === 'string' ? args : JSON.stringify(args))

function chat({ text, thinking, calls = [] }: Scripted) {
  const envelope = { id: id('chatcmpl-'), created: 1, model: 'scripted', system_fingerprint: 'fp_1' }
  const tool_calls = calls.map(([name, args, given]) => ({
    id: given ?? id('call_'),
    type: 'function',
    function: { name, arguments: json(args) },
  }))
  const finish_reason = calls.length > 0 ? 'tool_calls' : 'stop'
  const usage = {
    prompt_tokens: 10,
    completion_tokens: 5,
    total_tokens: 15,
    prompt_tokens_details: { cached_tokens: 4 },
  }
  const message = {
    role: 'assistant',
    content: text ?? null,
    refusal: null,
    annotations: [],
    ...(thinking && { reasoning_content: thinking }),
    ...(calls.length > 0 && { tool_calls }),
  }
  const chunk = (delta, reason = null) => ({
    ...envelope,
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason: reason }],
  })
  return {
    body: {
      ...envelope,
      object: 'chat.completion',
      choices: [{ index: 0, message, logprobs: null, finish_reason }],
      usage,
    },
    events: [
      chunk({ role: 'assistant', content: '', refusal: null }),
      ...pieces(thinking).map((piece) => chunk({ reasoning_content: piece })),
      ...pieces(text).map((content) => chunk({ content })),
      ...tool_calls.flatMap((call, index) => [
        chunk({ tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] }),
        ...pieces(call.function.arguments).map((piece) =>
          chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
        ),
      ]),
      chunk({}, finish_reason),
      { ...chunk({}), choices: [], usage },
    ],
  }
}

function messages({ text, thinking, calls = [] }: Scripted) {
  const content = [
    ...(thinking ? [{ type: 'thinking', thinking, signature: `signed:${thinking.length}` }] : []),
    ...(text ? [{ type: 'text', text }] : []),
    ...calls.map(([name, input, given]) => ({ type: 'tool_use', id: given ?? id('toolu_'), name, input })),
  ]
  const usage = { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 4 }
  const stop = { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn', stop_sequence: null }
  const body = { id: id('msg_'), type: 'message', role: 'assistant', model: 'scripted', content, ...stop, usage }
  const streamed = {
    text: (block) => [{ text: '' }, pieces(block.text).map((piece) => ({ type: 'text_delta', text: piece }))],
    thinking: (block) => [
      { thinking: '', signature: '' },
      [
        ...pieces(block.thinking).map((piece) => ({ type: 'thinking_delta', thinking: piece })),
        { type: 'signature_delta', signature: block.signature },
      ],
    ],
    tool_use: (block) => [
      { input: {} },
      pieces(json(block.input)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    ],
  }
  const events = [
    {
      type: 'message_start',
      message: { ...body, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: 'ping' },
    ...content.flatMap((block, index) => {
      const [empty, deltas] = streamed[block.type](block)
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]
    }),
    { type: 'message_delta', delta: stop, usage: { output_tokens: 5 } },
    { type: 'message_stop' },
  ]
  return { body, events }
}

function responses({ text, thinking, calls = [] }: Scripted) {
  const status = 'completed'
  const output = [
    ...(thinking
      ? [
          {
            type: 'reasoning',
            id: id('rs_'),
            summary: [{ type: 'summary_text', text: thinking }],
            encrypted_content: `signed:${thinking.length}`,
          },
        ]
      : []),
    ...(text
      ? [
          {
            type: 'message',
            id: id('msg_'),
            role: 'assistant',
            status,
            content: [{ type: 'output_text', text, annotations: [] }],
          },
        ]
      : []),
    ...calls.map(([name, args, given]) => ({
      type: 'function_call',
      id: id('fc_'),
      call_id: given ?? id('call_'),
      name,
      arguments: json(args),
      status,
    })),
  ]
  const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15, input_tokens_details: { cached_tokens: 4 } }
  const body = { id: id('resp_'), object: 'response', created_at: 1, model: 'scripted', status, output, usage }
  const part = (partEvent, textEvent, place, whole) => [
    { type: `${partEvent}.added`, ...place, part: { ...whole, text: '' } },
    ...pieces(whole.text).map((delta) => ({ type: `${textEvent}.delta`, ...place, delta })),
    { type: `${textEvent}.done`, ...place, text: whole.text },
    { type: `${partEvent}.done`, ...place, part: whole },
  ]
  const streamed = {
    message: (item) => [
      { content: [] },
      part('response.content_part', 'response.output_text', { content_index: 0 }, item.content[0]),
    ],
    reasoning: (item) => [
      { summary: [] },
      part('response.reasoning_summary_part', 'response.reasoning_summary_text', { summary_index: 0 }, item.summary[0]),
    ],
    function_call: (item) => [
      { arguments: '' },
      [
        ...pieces(item.arguments).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
        { type: 'response.function_call_arguments.done', arguments: item.arguments },
      ],
    ],
  }
  const begun = { ...body, status: 'in_progress', output: [], usage: null }
  const events = [
    { type: 'response.created', response: begun },
    { type: 'response.in_progress', response: begun },
    ...output.flatMap((item, output_index) => {
      const [empty, inner] = streamed[item.type](item)
      return [
        { type: 'response.output_item.added', output_index, item: { ...item, ...empty } },
        ...inner.map((event) => ({ ...event, item_id: item.id, output_index })),
        { type: 'response.output_item.done', output_index, item },
      ]
    }),
    { type: 'response.completed', response: body },
  ]
  return { body, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) }
}

const SHAPES = { '/v1/chat/completions': chat, '/v1/messages': messages, '/v1/responses': responses }
const textIn = ({ choices, delta }) =>
  choices?.[0]?.delta.content ?? (typeof delta === 'string' ? delta : delta?.text) ?? ''

/** A provider on loopback that speaks all three APIs, and gives the responses that a test has queued. */
export async function startProvider() {
  const provider = {
    url: '',
    delayMs: 0,
    script: [] as Scripted[],
    /** Used when the script is empty. */
    otherwise: (_body): Scripted => ({ text: 'Done.' }),
    /** Answers a request that offers no tools and asks for grants. */
    reader: (_body): Scripted => ({ text: 'I cannot tell.' }),
    requests: [],
    readings: [],
    stop: () => {
      server.closeAllConnections()
      server.close()
    },
  }
  const server = createServer(async (incoming, response) => {
    const text = Buffer.concat(await incoming.toArray()).toString()
    const path = incoming.url.split('?')[0]
    if (!SHAPES[path]) return response.setHeader('content-type', 'application/json').end('{"data":[{"id":"scripted"}]}')
    const body = JSON.parse(text)
    const isReading = !body.tools && /\bgrants\b/.test(text)
    const request = { url: incoming.url, headers: incoming.headers, text, body, closed: once(response, 'close') }
    provider[isReading ? 'readings' : 'requests'].push(request)
    const next = isReading ? provider.reader(body) : (provider.script.shift() ?? provider.otherwise(body))
    if (next.raw) return next.raw(response)
    if (provider.delayMs) await setTimeout(provider.delayMs)
    const { body: whole, events } = SHAPES[path](next)
    Object.assign(request, { answer: whole, answerText: JSON.stringify(whole, null, 1) })
    response
      .setHeader('x-request-id', 'req_1')
      .setHeader('content-type', body.stream ? 'text/event-stream' : 'application/json')
    if (!body.stream) return response.end(request.answerText)
    let sofar = ''
    for (const event of events) {
      if (next.pause) await next.pause(sofar)
      sofar += textIn(event)
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    }
    response.end(path === '/v1/chat/completions' ? 'data: [DONE]\n\n' : '')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  provider.url = `http://127.0.0.1:${server.address().port}`
  return provider
}
