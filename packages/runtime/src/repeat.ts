import { setTimeout } from 'node:timers/promises'
import type { Logger } from 'pino'
import type { Running } from './fabric.ts'

const AFTER_FAILURE_MS = 1000

/** Runs `work` again and again, resting for as many milliseconds as it returns. A failure is logged and tried again. */
export function repeat(log: Logger, name: string, work: () => Promise<number>): Running {
  const stopping = new AbortController()
  const { signal } = stopping
  const loop = async (): Promise<void> => {
    while (!signal.aborted) {
      const rest = await work().catch((err: unknown) => {
        log.warn({ err }, `${name} failed and will be tried again`)
        return AFTER_FAILURE_MS
      })
      await setTimeout(rest, undefined, { signal }).catch(() => {})
    }
  }
  const done = loop()
  return {
    stop(): Promise<void> {
      stopping.abort()
      return done
    },
  }
}
