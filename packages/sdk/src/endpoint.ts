import { CordonError } from '@cordon/protocol/errors'
import { type LocalFabric, localFabricFile, readLocalFabric } from '@cordon/protocol/local'

/** A token, or a function that gives the current one. The function is called before every request. */
export type TokenSource = string | (() => string | Promise<string>)

export interface ConnectOptions {
  /** `http(s)://…`, or one or more comma-separated `nats://…` or `tls://…`. By default, `CORDON_URL`. */
  url?: string | undefined
  /** By default, `CORDON_TOKEN`. */
  token?: TokenSource | undefined
  /** How long to wait for a verdict, retries included. */
  deadlineMs?: number | undefined
}

export interface Endpoint {
  url: string
  token: TokenSource
}

const REREAD_MS = 1000

/** Options first, then the environment, then what a local `cordon up` has left. Throws `invalid_setting`. */
export function findEndpoint(options: ConnectOptions, env: NodeJS.ProcessEnv = process.env): Endpoint {
  const url = (options.url ?? env.CORDON_URL)?.trim()
  const given = options.token ?? env.CORDON_TOKEN
  const token = typeof given === 'string' ? given.trim() : given
  if (url && token) return { url, token }
  const path = localFabricFile(env)
  const local = readLocalFabric(path)
  // The local token must never be sent to some other fabric.
  if (local && (!url || [local.http, local.nats].includes(url.replace(/\/$/, ''))))
    return { url: url || local.http, token: token || followLocalToken(path, local) }
  const advice = url ? 'set CORDON_TOKEN' : 'start one with `cordon up`, or set CORDON_URL and CORDON_TOKEN'
  throw new CordonError('invalid_setting', `no ${url ? 'token' : 'fabric'} found: ${advice}`)
}

export async function currentToken(source: TokenSource): Promise<string> {
  let token: string
  try {
    token = typeof source === 'string' ? source : (await source()).trim()
  } catch (cause) {
    throw new CordonError('unauthenticated', 'the token function failed', { cause })
  }
  if (!/^[\x21-\x7e]+$/.test(token)) throw new CordonError('unauthenticated', 'the token is not one line of ASCII')
  return token
}

/** `cordon up` replaces the token in its file before it expires. */
function followLocalToken(path: string, first: LocalFabric): () => string {
  let { token } = first
  let readAt = Date.now()
  return (): string => {
    if (Date.now() - readAt < REREAD_MS) return token
    readAt = Date.now()
    const latest = readLocalFabric(path)
    if (latest?.http === first.http) token = latest.token
    return token
  }
}
