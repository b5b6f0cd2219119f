import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { connect, isIP, type Socket } from 'node:net'
import { CordonError } from '@cordon/protocol/errors'
import { checkAddress, checkHost, type GuardOptions } from './guard.ts'

const CONNECT_MS = 10_000
/** How long a silent address may keep the next one waiting. */
const ATTEMPT_MS = 2500

/**
 * Resolves `host` once, judges every address, and connects to one of those very addresses, so that a second answer
 * from DNS cannot change the destination. One forbidden address refuses the host.
 */
export async function connectGuarded(
  host: string,
  port: number,
  options: GuardOptions = {},
  signal: AbortSignal = AbortSignal.timeout(CONNECT_MS),
): Promise<Socket> {
  const name = host.replace(/^\[(.*)\]$/, '$1')
  checkHost(name, options)
  const addresses = isIP(name) ? [name] : await resolve(name, options, signal)
  for (const address of addresses) checkAddress(name, address, options)
  let cause: unknown
  for (const [index, address] of addresses.entries()) {
    if (signal.aborted) break
    const socket = options.dial?.(address, port) ?? connect({ host: address, port, noDelay: true })
    const patience =
      index < addresses.length - 1 ? setTimeout(() => socket.destroy(new Error('silent')), ATTEMPT_MS) : 0
    try {
      await once(socket, 'connect', { signal })
      return socket
    } catch (error) {
      socket.destroy()
      cause = error
    } finally {
      clearTimeout(patience)
    }
  }
  throw new CordonError(signal.aborted ? 'timeout' : 'unavailable', `cannot connect to ${name}:${port}`, { cause })
}

async function resolve(host: string, options: GuardOptions, signal: AbortSignal): Promise<string[]> {
  try {
    const givenUp = once(signal, 'abort').then((): string[] => [])
    return await Promise.race([(options.resolve ?? systemResolve)(host), givenUp])
  } catch (cause) {
    throw new CordonError('unavailable', `cannot resolve ${host}`, { cause })
  }
}

async function systemResolve(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address)
}
