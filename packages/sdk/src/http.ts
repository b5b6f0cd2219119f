import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http'
import type { Hook } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'
import { OVERSIZE_HEADER } from '@cordon/protocol/subjects'
import { currentToken, type Endpoint } from './endpoint.ts'
import { Broken, type Deadline, type Response, type Transport } from './transport.ts'

const MAX_ANSWER_BYTES = 2 * LIMITS.bodyBytes
const GATEWAY_FAULTS = [502, 503, 504]

/** Keep-alive HTTP. Idle sockets do not keep the process alive, and redirects are never followed. */
export function httpTransport({ url, token }: Endpoint): Transport {
  const base = URL.canParse(url) ? new URL(url) : undefined
  if (base?.protocol !== 'http:' && base?.protocol !== 'https:')
    throw new CordonError('invalid_setting', "the fabric's URL must start with http://, https://, nats:// or tls://")
  // An `import` would load TLS, and every lazy export of node:http, into each short-lived hook process.
  const client = process.getBuiltinModule(base.protocol === 'https:' ? 'node:https' : 'node:http')
  const agent = new client.Agent({ keepAlive: true, noDelay: true })
  const target = { agent, method: 'POST', hostname: base.hostname.replace(/^\[|\]$/g, ''), port: base.port }
  const prefix = base.pathname.replace(/\/$/, '')

  return {
    async hook(run: string, hook: Hook, body: Buffer, deadline: Deadline): Promise<Response> {
      const fits = body.length <= LIMITS.bodyBytes
      const headers: OutgoingHttpHeaders = {
        authorization: `Bearer ${await currentToken(token)}`,
        ...(fits ? { 'content-type': 'application/json' } : { [OVERSIZE_HEADER]: body.length }),
        'content-length': fits ? body.length : 0,
      }
      return new Promise((resolve, reject) => {
        if (deadline.passed) return reject(new Broken('the deadline passed'))
        const request = client.request({ ...target, path: `${prefix}/v1/runs/${run}/hooks/${hook}`, headers })
        deadline.onPass = (): void => void request.destroy()
        request.on('response', (response) => read(response).then(resolve, reject))
        request.on('error', (error: NodeJS.ErrnoException) =>
          reject(new Broken(`cannot reach ${base.origin} (${error.code})`, error)),
        )
        request.end(fits ? body : undefined)
      })
    },
    async close(): Promise<void> {
      agent.destroy()
    },
  }
}

function read(response: IncomingMessage): Promise<Response> {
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
    response.on('end', () => {
      const status = response.statusCode ?? 0
      if (GATEWAY_FAULTS.includes(status)) reject(new Broken(`HTTP status ${status}`))
      else resolve({ ok: status === 200, text: Buffer.concat(chunks).toString() })
    })
  })
}
