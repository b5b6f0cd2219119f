import { getCaller } from '@cordon/protocol'
import { type Fabric, type Running, serveOperation, together } from '@cordon/runtime'
import type { FastifyInstance } from 'fastify'
import { buildApp } from './app.ts'
import { serveRenewal } from './renewal.ts'

const SWEEP_MS = 100

/** The HTTP front. It checks credentials and passes requests on over NATS, and decides nothing itself. */
export async function apiService(fabric: Fabric): Promise<Running & { url: string }> {
  const app = await buildApp(fabric)
  const url = await app.listen({ host: fabric.settings.host, port: fabric.settings.port })
  const caller = serveOperation(fabric, getCaller, async (_, principal) => principal)
  return { url, ...together({ stop: () => drain(app) }, serveRenewal(fabric), caller) }
}

/** Node closes only the connections that are idle at first, and would wait for clients to close the rest. */
function drain(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), SWEEP_MS)
  return app.close().finally(() => clearInterval(sweep))
}
