import type { PolicySource } from '@cordon/engine'
import { openDatabase } from '@cordon/ledger'
import type { ServiceName } from '@cordon/protocol'
import {
  assembleFabric,
  connectNats,
  createKeys,
  createLog,
  drainNats,
  type Fabric,
  keysFolder,
  type Running,
  type Settings,
  startTracing,
} from '@cordon/runtime'
import { superviseNats } from '../nats/server.ts'
import { storeDefaultPolicy, watchDefaultPolicy } from './default-policy.ts'
import { lockFolder } from './folder-lock.ts'
import { databaseLocation } from './location.ts'
import { serveMonitoring } from './monitoring.ts'
import { SERVICES, startService } from './services.ts'
import { startParts } from './stack.ts'

export interface WholeFabric extends Running {
  fabric: Fabric
  http: string
  nats: string
}

/** Runs every service in this process, over a real NATS server. */
export function startWholeFabric(given: Settings, policy: PolicySource): Promise<WholeFabric> {
  return startParts(async (keep) => {
    const settings = { ...given }
    const log = createLog(settings, 'cordon')
    keep(await lockFolder(settings.data))
    keep(await startTracing('cordon'))
    const keys = await createKeys(keysFolder(settings))
    settings.natsUrl ??= keep(await superviseNats(settings, log)).url
    const nats = await connectNats(settings, 'all', log)
    keep({ stop: () => drainNats(nats) })
    const db = await openDatabase(databaseLocation(settings), { migrate: true, keys })
    keep({ stop: db.close })

    const fabric = assembleFabric({ settings, log, keys, nats, db })
    await storeDefaultPolicy(fabric, policy)
    if (settings.policy) keep(watchDefaultPolicy(fabric, settings.policy, policy))
    let http = ''
    for (const name of Object.keys(SERVICES) as ServiceName[]) http = keep(await startService(name, fabric)).url ?? http
    if (settings.metricsPort !== undefined) keep(await serveMonitoring(fabric, settings.metricsPort))
    settings.publicUrl ??= http
    return { fabric, http, nats: settings.natsUrl }
  })
}
