import type { Readable, Writable } from 'node:stream'
import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'
import { OVERSIZE_HEADER, TRACE_HEADER } from '@cordon/protocol/subjects'
import { currentToken, type Endpoint, replaceToken } from './endpoint.ts'
import { Broken, type Deadline, type HookRequest, type Response, type Transport } from './transport.ts'

type Headers = Record<string, string | number>
type Reply = { status: number; text: string }

/** Sends POST requests to one server. `stream` fails if the request does, and destroying it gives the request up. */
interface Client {
  post(path: string, headers: Headers, body: Buffer): { stream: Writable; reply: Promise<Reply> }
  close(): void
}

const MAX_ANSWER_BYTES = 2 * LIMITS.bodyBytes
const GATEWAY_FAULTS = [502, 503, 504]
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]']

/** Redirects are never followed. `isBrief` says that the process sends one hook and ends. */
export function httpTransport({ url, token }: Endpoint, isBrief = false): Transport {
  const base = URL.canParse(url) ? new URL(url) : undefined
  if (base?.protocol !== 'http:' && base?.protocol !== 'https:')
    throw new CordonError('invalid_setting', "the fabric's URL must start with http://, https://, nats:// or tls://")
  const isDirect = base.protocol === 'http:' && LOOPBACK.includes(base.hostname)
  const client = isBrief && isDirect ? bareClient(base) : keepAliveClient(base)
  const prefix = base.pathname.replace(/\/$/, '')

  return {
    async hook({ run, hook, body, traceparent }: HookRequest, deadline: Deadline): Promise<Response> {
      const fits = body.length <= LIMITS.bodyBytes
      const bearer = await currentToken(token)
      const headers: Headers = {
        authorization: `Bearer ${bearer}`,
        ...(fits ? { 'content-type': 'application/json' } : { [OVERSIZE_HEADER]: body.length }),
        ...(traceparent && { [TRACE_HEADER]: traceparent }),
        'content-length': fits ? body.length : 0,
      }
      const { status, text } = await new Promise<Reply>((resolve, reject) => {
        if (deadline.passed) return reject(new Broken('the deadline passed'))
        const path = `${prefix}/v1/runs/${run}/hooks/${hook}`
        const { stream, reply } = client.post(path, headers, fits ? body : Buffer.alloc(0))
        // V8 would put a function that is assigned directly among its long-lived objects, and the request with it.
        const giveUp = (): void => void stream.destroy()
        deadline.onPass = giveUp
        stream.on('error', (error: NodeJS.ErrnoException) =>
          reject(new Broken(`cannot reach ${base.origin} (${error.code})`, error)),
        )
        reply.then(resolve, reject)
      })
      if (GATEWAY_FAULTS.includes(status)) throw new Broken(`HTTP status ${status}`)
      if (status === 401 && replaceToken(token, bearer)) throw new Broken('it refuses the credential that it gave')
      return { ok: status === 200, text }
    },
    close: async (): Promise<void> => client.close(),
  }
}

/** Idle sockets do not keep the process alive. */
function keepAliveClient(base: URL): Client {
  // An `import` would load TLS, and every lazy export of node:http, into each short-lived hook process.
  const http = process.getBuiltinModule(base.protocol === 'https:' ? 'node:https' : 'node:http')
  const agent = new http.Agent({ keepAlive: true, noDelay: true })
  const target = { agent, method: 'POST', hostname: hostOf(base), port: base.port }
  return {
    post(path: string, headers: Headers, body: Buffer): ReturnType<Client['post']> {
      const stream = http.request({ ...target, path, headers }).end(body)
      const reply = new Promise<Reply>((resolve, reject) => {
        stream.on('response', (response) =>
          read(response).then((text) => resolve({ status: response.statusCode ?? 0, text }), reject),
        )
      })
      return { stream, reply }
    },
    close: (): void => agent.destroy(),
  }
}

/**
 * The first request through node:http costs a fifth of a whole Node start. In HTTP/1.0 an answer is simply all
 * that comes until the socket closes, and no proxy that might refuse that version stands before a local fabric.
 */
function bareClient(base: URL): Client {
  return {
    post(path: string, headers: Headers, body: Buffer): ReturnType<Client['post']> {
      const fields = Object.entries({ host: base.host, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`)
      const stream = process.getBuiltinModule('node:net').connect(Number(base.port) || 80, hostOf(base))
      stream.write(Buffer.concat([Buffer.from(`POST ${path} HTTP/1.0\r\n${fields.join('')}\r\n`), body]))
      return { stream, reply: read(stream).then(splitAnswer) }
    },
    close(): void {},
  }
}

function splitAnswer(answer: string): Reply {
  const headEnd = answer.indexOf('\r\n\r\n')
  if (headEnd === -1) throw new Broken('the connection broke before the answer')
  return { status: Number(answer.split(' ', 2)[1]), text: answer.slice(headEnd + 4) }
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '')
}

function read(response: Readable): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    response.on('data', (chunk: Buffer) => {
      chunks.push(chunk)
      size += chunk.length
      if (size <= MAX_ANSWER_BYTES) return
      reject(new CordonError('malformed_answer', `the answer is larger than ${MAX_ANSWER_BYTES} bytes`))
      response.destroy()
    })
    response.on('error', (error) => reject(new Broken('the connection broke during the answer', error)))
    response.on('end', () => resolve(Buffer.concat(chunks).toString()))
  })
}
