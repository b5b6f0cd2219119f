import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { openDatabase } from '@cordon/ledger'
import { CordonError, errorBody, type ServiceName } from '@cordon/protocol'
import {
  assembleFabric,
  checkReady,
  connectNats,
  createLog,
  type Fabric,
  keysFolder,
  openKeys,
  type Running,
  type Settings,
} from '@cordon/runtime'
import { loadDefaultPolicy, storeDefaultPolicy, watchDefaultPolicy } from './default-policy.ts'
import { explainBusyPort } from './ports.ts'
import { SERVICES, startService } from './services.ts'
import { startParts, stopOnSignal } from './stack.ts'

/** Runs one service alone, on the NATS server and the Postgres that the settings name. */
export async function serve(name: string, settings: Settings, { json }: { json?: boolean }): Promise<void> {
  if (!Object.hasOwn(SERVICES, name))
    throw new CordonError('invalid_request', `name a service: ${Object.keys(SERVICES).join(', ')}`)
  const service = name as ServiceName
  const log = createLog(settings, service)
  const running = await startParts(async (keep) => {
    const db = await openDatabase({ url: databaseUrlOf(settings) })
    keep({ stop: db.close })
    const nats = await connectNats(settings, service, log)
    keep({ stop: () => nats.drain().catch(() => nats.close()) })
    const fabric = assembleFabric({ settings, log, keys: openKeys(keysFolder(settings)), nats, db })
    if (service === 'policy' && settings.policy) {
      const policy = await loadDefaultPolicy(settings)
      await storeDefaultPolicy(fabric, policy)
      keep(watchDefaultPolicy(fabric, settings.policy, policy))
    }
    return { http: keep(await startService(service, fabric)).url ?? keep(await serveHealth(fabric)).url }
  })
  stopOnSignal(running)
  log.info({ http: running.http }, 'ready')
  if (json) console.log(JSON.stringify({ http: running.http }))
}

export function databaseUrlOf({ databaseUrl }: Settings): string {
  if (!databaseUrl) throw new CordonError('invalid_setting', 'set DATABASE_URL, or run everything with `cordon up`')
  return databaseUrl
}

/** The health and readiness checks of a service that has no HTTP of its own. */
async function serveHealth(fabric: Fabric): Promise<Running & { url: string }> {
  const answer = async (path: string | undefined): Promise<[number, object]> => {
    if (path === '/healthz') return [200, { status: 'ok' }]
    if (path !== '/readyz') return [404, errorBody(new CordonError('not_found', 'there are only /healthz and /readyz'))]
    return checkReady(fabric).then(
      () => [200, { status: 'ready' }],
      (error: CordonError) => [503, errorBody(error)],
    )
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request.url)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  await once(server.listen(fabric.settings.port, fabric.settings.host), 'listening').catch(explainBusyPort)
  return {
    url: `http://${fabric.settings.host}:${(server.address() as AddressInfo).port}`,
    stop: async () => void server.close(),
  }
}
