import { getCaller } from '@cordon/protocol'
import { type Fabric, type Running, serveOperation, together } from '@cordon/runtime'
import { buildApp } from './app.ts'
import { serveRenewal } from './renewal.ts'

/** The HTTP front. It checks credentials and passes requests on over NATS, and decides nothing itself. */
export async function apiService(fabric: Fabric): Promise<Running & { url: string }> {
  const app = await buildApp(fabric)
  const url = await app.listen({ host: fabric.settings.host, port: fabric.settings.port })
  const caller = serveOperation(fabric, getCaller, async (_, principal) => principal)
  return { url, ...together({ stop: () => app.close() }, serveRenewal(fabric), caller) }
}
