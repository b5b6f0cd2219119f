// A legacy stdio server with no SDK, so that it can misbehave. Its one argument is a JSON file that says what it offers.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { createInterface } from 'node:readline'

const file = process.argv[2]
const script = () => JSON.parse(readFileSync(file, 'utf8'))
const record = (line) => script().log && appendFileSync(script().log, `${line}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
})
const waiting = new Map()

function attempt(work) {
  try {
    return work() ?? 'done'
  } catch (error) {
    return error.code
  }
}

const tools = {
  raw: ({ json }, { id }) => void process.stdout.write(`{"jsonrpc":"2.0","id":${id},${json}}\n`),
  hang: () => undefined,
  die: () => process.exit(1),
  sized: ({ bytes }) => text('a '.repeat(bytes / 2)),
  flood() {
    const lines = `${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/noise' })}\n`.repeat(1000)
    const more = () => process.stdout.write(lines, (error) => error || setImmediate(more))
    more()
  },
  env: () => text(process.env),
  interfaces: () => text(Object.keys(networkInterfaces())),
  cat: ({ name }) => text(attempt(() => readFileSync(name, 'utf8'))),
  touch: ({ name }) => text(attempt(() => writeFileSync(name, 'x'))),
  announce: () => send({ method: 'notifications/tools/list_changed' }) && text('announced'),
  notify({ notices }, { params }) {
    for (const { method, ...rest } of notices) send({ method, params: { ...rest, ...params._meta } })
    return text('told')
  },
  async ask({ method, params }) {
    const id = `question-${waiting.size}`
    send({ id, method, params })
    const { result, error } = await new Promise((resolve) => waiting.set(id, resolve))
    return text(result ?? error)
  },
  later: () => ({ task: { taskId: 't1', status: 'working', ttl: null, createdAt: '', lastUpdatedAt: '' } }),
}

const methods = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: { listChanged: true }, logging: {}, ...script().capabilities },
    serverInfo: { name: 'scripted', version: script().version ?? '1' },
    instructions: script().instructions,
  }),
  'tools/list'({ params }) {
    const { tools: all, pageSize = 1000, loop } = script()
    const [start, end] = [Number(params?.cursor || 0), Number(params?.cursor || 0) + pageSize]
    return { tools: all.slice(start, end), nextCursor: loop ? '' : end < all.length ? String(end) : undefined }
  },
  'tools/call': (request, line) =>
    (tools[request.params.name] ?? (() => text(line)))(request.params.arguments, request),
}

record('started')
process.stdout.write('a banner that is not JSON\n')
createInterface({ input: process.stdin }).on('line', async (line) => {
  const request = JSON.parse(line)
  record(line)
  if (!request.method) return waiting.get(request.id)?.(request)
  if (request.id === undefined) return
  const canned = script().answers?.[request.method]
  if (!canned && !methods[request.method])
    return send({ id: request.id, error: { code: -32601, message: 'no such method' } })
  const result = canned ?? (await methods[request.method](request, line))
  if (result) send({ id: request.id, result })
})
