import { setTimeout } from 'node:timers/promises'
import { isatty } from 'node:tty'
import type { Running } from '@cordon/runtime'

const DRAIN_MS = 20_000

/** Keeps what has been started, to stop it in reverse. */
export type Keep = <Part extends Running>(part: Part) => Part

/** Starts several parts as one. If one fails, those before it are stopped. */
export async function startParts<T>(start: (keep: Keep) => Promise<T>): Promise<T & Running> {
  const parts: Running[] = []
  // One part that fails to stop must not keep the database open or the folder locked.
  const stop = async (): Promise<void> => parts.shift()?.stop().finally(stop)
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

/**
 * Drains and exits on SIGINT or SIGTERM, or when its terminal closes. A drain that takes too long is cut short. Further
 * signals change nothing, because a terminal and a package manager both pass on one Ctrl-C.
 */
export function stopOnSignal(running: Running): void {
  const hadTerminal = isatty(2)
  const lostTerminal = (): boolean => hadTerminal && !isatty(2)
  let isStopping = false
  const stop = async (): Promise<void> => {
    if (isStopping) return
    isStopping = true
    const drained = running.stop().then(
      () => 0,
      () => 1,
    )
    const code = await Promise.race([drained, setTimeout(DRAIN_MS, 1)])
    // Node aborts when it exits with a dead terminal, and a core dump would hold the keys.
    if (lostTerminal()) process.removeAllListeners('SIGHUP').kill(process.pid, 'SIGHUP')
    else process.exit(code)
  }
  process.on('SIGINT', stop).on('SIGTERM', stop)
  process.on('SIGHUP', () => lostTerminal() && stop())
}
