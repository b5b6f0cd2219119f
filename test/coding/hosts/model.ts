import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 }
const flat = (tools = [], prefix = '') =>
  tools.flatMap((tool) =>
    tool.tools
      ? flat(tool.tools, tool.name === 'functions' ? '' : tool.name)
      : tool.name
        ? { ...tool, name: prefix + tool.name }
        : [],
  )

/** For each provider: the tools that a request lists, the results that it brings, and the events of an answer. */
const PROVIDERS = {
  '/messages': {
    tools: (body) => flat(body.tools).map(({ name, input_schema }) => [name, input_schema]),
    results: ({ messages }) => messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result'),
    events: (step, id) => [
      {
        type: 'message_start',
        message: { id, role: 'assistant', type: 'message', model: 'scripted', content: [], usage },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: step ? { type: 'tool_use', id, name: step[0], input: {} } : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: step
          ? { type: 'input_json_delta', partial_json: JSON.stringify(step[1]) }
          : { type: 'text_delta', text: 'Done.' },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: step ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ],
  },
  '/responses': {
    tools: (body) =>
      flat([...(body.tools ?? []), ...body.input.flatMap(({ tools = [] }) => tools)]).map(({ name, parameters }) => [
        name,
        parameters,
      ]),
    results: ({ input }) => input.filter(({ type }) => type?.endsWith('call_output')),
    events: (step, id) => [
      { type: 'response.created', response: { id } },
      {
        type: 'response.output_item.done',
        item: !step
          ? { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
          : typeof step[1] === 'string'
            ? { type: 'custom_tool_call', call_id: id, name: step[0], input: step[1] }
            : { type: 'function_call', call_id: id, name: step[0], arguments: JSON.stringify(step[1]) },
      },
      { type: 'response.completed', response: { id, usage } },
    ],
  },
  ':streamGenerateContent': {
    tools: ({ tools = [] }) =>
      tools.flatMap((one) => one.functionDeclarations ?? []).map((tool) => [tool.name, tool.parametersJsonSchema]),
    results: ({ contents }) => contents.flatMap(({ parts }) => parts).filter((part) => part.functionResponse),
    events: (step) => [
      {
        candidates: [
          {
            content: {
              role: 'model',
              parts: [step ? { functionCall: { name: step[0], args: step[1] } } : { text: 'Done.' }],
            },
            finishReason: 'STOP',
          },
        ],
      },
    ],
  },
}

/** A model that makes the calls of its script in turn, and keeps what it is shown. */
export async function startModel() {
  let count = 0
  const model = { steps: [], results: [], tools: new Map(), last: '' }
  const server = createServer(async (request, response) => {
    const path = request.url.replace(/\?.*/, '')
    const [, provider] = Object.entries(PROVIDERS).find(([end]) => path.endsWith(end)) ?? []
    if (!provider || request.method !== 'POST') return response.writeHead(404).end('{}')
    const body = await json(request)
    const tools = provider.tools(body)
    for (const [name, schema] of tools) model.tools.set(name, Object.keys(schema?.properties ?? {}))
    if (tools.length > 0)
      Object.assign(model, {
        results: provider.results(body).map((one) => JSON.stringify(one)),
        last: JSON.stringify(body),
      })
    const events = provider.events(tools.length > 0 ? model.steps.shift() : undefined, `call_${++count}`)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(
      events.map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join(''),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  })
}
