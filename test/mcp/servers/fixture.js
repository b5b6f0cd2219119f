// The server that the conformance suite expects, on the official SDK. Run as a program, it serves both eras on stdio.
import { fileURLToPath } from 'node:url'
import { ResourceNotFoundError, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='
const WAV = 'UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAAB9AAACABAAZGF0YQIAAAAAAA=='
const text = (value) => ({ type: 'text', text: value })
const image = { type: 'image', data: PNG, mimeType: 'image/png' }
const embedded = (uri, value, mimeType = 'text/plain') => ({
  type: 'resource',
  resource: { uri, mimeType, text: value },
})
const says = (value) => ({ content: [text(value)] })
const form = (properties, message = 'Please answer') => ({
  method: 'elicitation/create',
  params: { message, requestedSchema: { type: 'object', properties } },
})
const sample = (prompt) => ({
  method: 'sampling/createMessage',
  params: { messages: [{ role: 'user', content: text(prompt) }], maxTokens: 100 },
})
const roots = { method: 'roots/list', params: {} }
const string = { type: 'string' }
const titled = ['1', '2', '3'].map((n) => ({ const: `value${n}`, title: `Option ${n}` }))

/** Asks until every question has its answer, and then says what it heard. */
const asking = (inputRequests, requestState) => (_, request) =>
  Object.keys(inputRequests).every((key) => request.inputResponses?.[key]) && request.requestState() === requestState
    ? says(`state-ok ${JSON.stringify(request.inputResponses)}`)
    : { resultType: 'input_required', inputRequests, requestState }

async function logging(_, request) {
  for (const line of ['started', 'processing', 'completed']) await request.log('info', line)
  return says('logged')
}

const TASK = { taskId: 'task-1', createdAt: '2026-01-01T00:00:00Z', lastUpdatedAt: '2026-01-01T00:00:00Z', ttlMs: null }

let extraTool = false
const TOOLS = {
  test_simple_text: () => says('This is a simple text response for testing.'),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [{ type: 'audio', data: WAV, mimeType: 'audio/wav' }] }),
  test_embedded_resource: () => ({ content: [embedded('test://embedded-resource', 'Embedded.')] }),
  test_multiple_content_types: () => ({
    content: [text('Several:'), image, embedded('test://mixed-content-resource', '{"value":123}', 'application/json')],
  }),
  test_error_handling: () => ({ ...says('This tool intentionally returns an error for testing'), isError: true }),
  test_tool_with_logging: logging,
  test_logging_tool: logging,
  async test_tool_with_progress(_, { _meta: { progressToken } = {}, notify }) {
    for (const progress of progressToken === undefined ? [] : [0, 50, 100])
      await notify({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } })
    return says('done')
  },
  test_sampling: ({ prompt }, request) => asking({ reply: sample(prompt) })({}, request),
  test_elicitation: ({ message }, request) =>
    asking({ user: form({ username: string, email: string }, message) })({}, request),
  test_elicitation_sep1034_defaults: asking({
    user: form({
      name: { ...string, default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { ...string, enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    }),
  }),
  test_elicitation_sep1330_enums: asking({
    user: form({
      untitledSingle: { ...string, enum: ['option1', 'option2', 'option3'] },
      titledSingle: { ...string, oneOf: titled },
      legacyEnum: { ...string, enum: ['opt1', 'opt2', 'opt3'], enumNames: ['One', 'Two', 'Three'] },
      untitledMulti: { type: 'array', items: { ...string, enum: ['option1', 'option2', 'option3'] } },
      titledMulti: { type: 'array', items: { anyOf: titled } },
    }),
  }),
  test_missing_capability: asking({ reply: sample('Hello') }),
  test_streaming_elicitation: asking({ user: form({ name: string }) }),
  test_input_required_result_elicitation: asking({ user_name: form({ name: string }) }),
  test_input_required_result_sampling: asking({ capital_question: sample('What is the capital of France?') }),
  test_input_required_result_list_roots: asking({ client_roots: roots }),
  test_input_required_result_request_state: asking({ confirm: form({ ok: { type: 'boolean' } }) }, 'one'),
  test_input_required_result_tampered_state: asking({ confirm: form({ ok: { type: 'boolean' } }) }, 'one'),
  test_input_required_result_capabilities: asking({ reply: sample('Hello') }),
  test_input_required_result_multiple_inputs: asking(
    { user_name: form({ name: string }), greeting: sample('Greet'), client_roots: roots },
    'one',
  ),
  test_input_required_result_multi_round: (_, request) =>
    (request.requestState()
      ? asking({ step2: form({ color: string }) }, 'two')
      : asking({ step1: form({ name: string }) }, 'one'))({}, request),
  async test_trigger_tool_change(_, _request, server) {
    extraTool = !extraTool
    await server.sendToolListChanged()
    return says('changed')
  },
  async test_trigger_prompt_change(_, _request, server) {
    await server.sendPromptListChanged()
    return says('changed')
  },
  test_task: () => ({ resultType: 'task', ...TASK, status: 'working' }),
  test_list: () => ({ ...says('[1]'), structuredContent: [1] }),
  test_headers: (args, _request, _server, http) => says(`${args.region} ${http?.req.headers.get('mcp-param-region')}`),
}
export const TOOL_NAMES = Object.keys(TOOLS)
const SCHEMAS = { test_headers: { properties: { region: { ...string, 'x-mcp-header': 'Region' } } } }

const user = (...blocks) => ({ messages: blocks.map((content) => ({ role: 'user', content })) })
const PROMPTS = {
  test_simple_prompt: () => user(text('This is a simple prompt for testing.')),
  test_prompt_with_arguments: ({ arg1, arg2 }) => user(text(`Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`)),
  test_prompt_with_embedded_resource: ({ resourceUri }) => user(embedded(resourceUri, 'Embedded.'), text('See above.')),
  test_prompt_with_image: () => user(image, text('Please analyze the image above.')),
  test_input_required_result_prompt: (_, request) =>
    request.inputResponses?.user_context
      ? user(text('Thanks.'))
      : asking({ user_context: form({ context: string }) })({}, request),
}

const RESOURCES = {
  'test://static-text': { mimeType: 'text/plain', text: 'This is the content of the static text resource.' },
  'test://static-binary': { mimeType: 'image/png', blob: PNG },
  'test://watched-resource': { mimeType: 'text/plain', text: 'Watched.' },
}

export function fixture() {
  const changing = { listChanged: true }
  const capabilities = {
    tools: changing,
    prompts: changing,
    resources: { subscribe: true },
    logging: {},
    completions: {},
  }
  const server = new Server({ name: 'fixture', version: '1' }, { capabilities })
  const described = (name) => ({ name, description: name })
  const handlers = {
    'tools/list': () => ({
      tools: [...Object.keys(TOOLS), ...(extraTool ? [] : ['test_passing'])].map((name) => ({
        ...described(name),
        inputSchema: { type: 'object', ...SCHEMAS[name] },
        outputSchema: name === 'test_list' ? { type: 'array' } : undefined,
      })),
    }),
    'tools/call': ({ name, arguments: args = {} }, { mcpReq, http }) => TOOLS[name](args, mcpReq, server, http),
    'prompts/list': () => ({ prompts: Object.keys(PROMPTS).map(described) }),
    'prompts/get': ({ name, arguments: args = {} }, { mcpReq }) => PROMPTS[name](args, mcpReq),
    'resources/list': () => ({ resources: Object.keys(RESOURCES).map((uri) => ({ uri, ...described(uri) })) }),
    'resources/templates/list': () => ({
      resourceTemplates: [{ uriTemplate: 'test://template/{id}/data', name: 'data' }],
    }),
    'resources/read'({ uri }) {
      const [, id] = /^test:\/\/template\/(\w+)\/data$/.exec(uri) ?? []
      if (!id && !RESOURCES[uri]) throw new ResourceNotFoundError(uri)
      return {
        contents: [{ uri, ...(RESOURCES[uri] ?? { mimeType: 'application/json', text: JSON.stringify({ id }) }) }],
      }
    },
    'resources/subscribe': () => ({}),
    'resources/unsubscribe': () => ({}),
    'completion/complete': () => ({ completion: { values: ['paris', 'park'] } }),
  }
  for (const [method, handler] of Object.entries(handlers))
    server.setRequestHandler(method, ({ params }, context) => handler(params, context))
  const done = { ...TASK, status: 'completed', result: says('finished\u{E0041}') }
  server.setRequestHandler('tasks/get', { params: z.looseObject({}) }, () => done)
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(fixture, { legacy: process.argv[2] ?? 'serve' })
