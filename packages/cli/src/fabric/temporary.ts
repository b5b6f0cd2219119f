import { rmSync } from 'node:fs'
import { mkdtemp } from 'node:fs/promises'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import type { PolicySource } from '@cordon/engine'
import type { Principal } from '@cordon/protocol'
import { issueToken, loadSettings, type Running } from '@cordon/runtime'
import { startParts } from './stack.ts'
import { startWholeFabric } from './whole.ts'

export interface TemporaryFabric extends Running {
  http: string
  nats: string
  token(principal: Principal): Promise<string>
}

/** A real fabric in a folder that goes when it stops. It never touches the servers or data that the environment names. */
export function startTemporaryFabric({
  policy,
  classifier,
}: {
  policy: PolicySource
  classifier?: string | undefined
}): Promise<TemporaryFabric> {
  return startParts(async (keep) => {
    const { data } = keep(await temporaryFolder())
    const settings = loadSettings(
      { data, port: 0, logLevel: 'error', classifier },
      { CORDON_NATS_SERVER: process.env.CORDON_NATS_SERVER },
    )
    const { fabric, http, nats } = keep(await startWholeFabric(settings, policy))
    return { http, nats, token: (principal: Principal) => issueToken(fabric.keys, principal) }
  })
}

/** It holds keys and what was replayed, so it also goes when the command is interrupted. */
async function temporaryFolder(): Promise<Running & { data: string }> {
  const data = await mkdtemp(join(tmpdir(), 'cordon-'))
  const remove = (): void => rmSync(data, { recursive: true, force: true, maxRetries: 3 })
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal])
  process.on('exit', remove).on('SIGINT', exit).on('SIGTERM', exit)
  return {
    data,
    async stop(): Promise<void> {
      process.off('exit', remove).off('SIGINT', exit).off('SIGTERM', exit)
      remove()
    },
  }
}
