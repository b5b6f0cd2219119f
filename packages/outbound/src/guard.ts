import type { Socket } from 'node:net'
import { compileAudience, forbiddenHost, readValues } from '@cordon/inspect'
import { CordonError } from '@cordon/protocol/errors'

export interface GuardOptions {
  /** Exact hosts, addresses or CIDR ranges that an operator named. They may be private, and may use plain HTTP. */
  allowHosts?: readonly string[] | undefined
  /** Lets any host be reached over plain HTTP. */
  allowHttp?: boolean | undefined
  resolve?: ((host: string) => Promise<string[]>) | undefined
  dial?: ((address: string, port: number) => Socket) | undefined
}

/** Checks what can be known without a look-up. Throws `forbidden`, or `invalid_request` for what is no URL. */
export function checkUrl(url: string | URL, options: GuardOptions = {}): URL {
  if (!URL.canParse(String(url))) throw new CordonError('invalid_request', 'the address is not a URL')
  const parsed = new URL(url)
  const { protocol, hostname, username, password } = parsed
  if (protocol !== 'https:' && protocol !== 'http:') throw new CordonError('forbidden', 'the URL must be http or https')
  if (username || password) throw new CordonError('forbidden', 'the URL must hold no user name or password')
  checkHost(hostname, options)
  if (protocol === 'http:' && !options.allowHttp && !isNamed(hostname, options))
    throw new CordonError('forbidden', `${hostname} must be reached over https`)
  return parsed
}

export function checkHost(host: string, options: GuardOptions): void {
  const why = forbiddenHost(host)
  if (why && !isNamed(host, options)) throw new CordonError('forbidden', `${host} is a forbidden destination (${why})`)
}

/** A named host may stand for a private address, but only naming the address itself opens the metadata service. */
export function checkAddress(host: string, address: string, options: GuardOptions): void {
  const why = forbiddenHost(address)
  if (!why || isNamed(address, options) || (why !== 'metadata' && isNamed(host, options))) return
  throw new CordonError('forbidden', `${host} resolves to a forbidden address (${why})`)
}

export function isNamed(host: string, { allowHosts = [] }: GuardOptions): boolean {
  if (allowHosts.length === 0) return false
  const reading = readValues('url', `http://${/^[^[].*:|^:/.test(host) ? `[${host}]` : host}`)
  const value = reading.readable ? reading.values[0] : undefined
  return value !== undefined && compileAudience(allowHosts).names(value)
}
