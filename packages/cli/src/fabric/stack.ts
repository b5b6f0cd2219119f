import { setTimeout } from 'node:timers/promises'
import { type Running, together } from '@cordon/runtime'

const DRAIN_MS = 20_000

/** Keeps what has been started, to stop it in reverse. */
export type Keep = <Part extends Running>(part: Part) => Part

/** Starts several parts as one. If one fails, those before it are stopped. */
export async function startParts<T>(start: (keep: Keep) => Promise<T>): Promise<T & Running> {
  const parts: Running[] = []
  const stop = (): Promise<void> => together(...parts.splice(0)).stop()
  try {
    const started = await start((part) => {
      parts.unshift(part)
      return part
    })
    return { ...started, stop }
  } catch (error) {
    await stop().catch(() => {})
    throw error
  }
}

/** Drains and exits on SIGINT or SIGTERM. A second signal, or a drain that takes too long, ends the process at once. */
export function stopOnSignal(running: Running): void {
  let isStopping = false
  const stop = async (): Promise<void> => {
    if (isStopping) process.exit(1)
    isStopping = true
    process.exit(await Promise.race([running.stop().then(() => 0), setTimeout(DRAIN_MS, 1)]))
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
}
