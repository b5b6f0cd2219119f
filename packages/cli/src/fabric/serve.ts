import { setFlagsFromString } from 'node:v8'
import { openDatabase } from '@cordon/ledger'
import { CordonError, type ServiceName } from '@cordon/protocol'
import {
  assembleFabric,
  connectNats,
  createLog,
  drainNats,
  keysFolder,
  openKeys,
  type Settings,
  startTracing,
} from '@cordon/runtime'
import { loadDefaultPolicy, storeDefaultPolicy, watchDefaultPolicy } from './default-policy.ts'
import { serveMonitoring } from './monitoring.ts'
import { stopWhenOutdated } from './outdated.ts'
import { SERVICES, startService } from './services.ts'
import { startParts, stopOnSignal } from './stack.ts'

/** Runs one service alone, on the NATS server and the Postgres that the settings name. */
export async function serve(name: string, settings: Settings, { json }: { json?: boolean }): Promise<void> {
  if (!Object.hasOwn(SERVICES, name))
    throw new CordonError('invalid_request', `name a service: ${Object.keys(SERVICES).join(', ')}`)
  const service = name as ServiceName
  // On a large machine V8 lets a heap reach four times what is live, and runs that leave the cache fill that.
  setFlagsFromString('--heap-growing-percent=100')
  const log = createLog(settings, service)
  const running = await startParts(async (keep) => {
    keep(await startTracing(`cordon-${service}`))
    const keys = openKeys(keysFolder(settings))
    const db = await openDatabase({ url: databaseUrlOf(settings) }, { keys })
    keep({ stop: db.close })
    const nats = await connectNats(settings, service, log)
    keep({ stop: () => drainNats(nats) })
    const fabric = assembleFabric({ settings, log, keys, nats, db })
    if (service === 'policy' && settings.policy) {
      const policy = await loadDefaultPolicy(settings)
      await storeDefaultPolicy(fabric, policy)
      keep(watchDefaultPolicy(fabric, settings.policy, policy))
    }
    const http = keep(await startService(service, fabric)).url ?? keep(await serveMonitoring(fabric, settings.port)).url
    keep(stopWhenOutdated(fabric))
    // Last, because it also answers /readyz.
    if (settings.metricsPort !== undefined) keep(await serveMonitoring(fabric, settings.metricsPort))
    return { http }
  })
  stopOnSignal(running)
  log.info({ http: running.http }, 'ready')
  if (json) console.log(JSON.stringify({ http: running.http }))
}

export function databaseUrlOf({ databaseUrl }: Settings): string {
  if (!databaseUrl) throw new CordonError('invalid_setting', 'set DATABASE_URL, or run everything with `cordon up`')
  return databaseUrl
}
