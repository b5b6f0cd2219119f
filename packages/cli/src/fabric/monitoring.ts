import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { CordonError, ERROR_STATUS, errorBody, toCordonError } from '@cordon/protocol'
import { checkReady, type Fabric, type Running, scrapeMetrics } from '@cordon/runtime'
import { explainBusyPort } from './ports.ts'

type Page = { type: string; text: string }

const json = (body: object): Page => ({ type: 'application/json', text: JSON.stringify(body) })

/** Health, readiness and metrics, on a port that is meant for the operator's network only. */
export async function serveMonitoring(fabric: Fabric, port: number): Promise<Running & { url: string }> {
  const pageAt = async (path: string | undefined): Promise<Page> => {
    if (path === '/healthz') return json({ status: 'ok' })
    if (path === '/readyz') return checkReady(fabric).then(() => json({ status: 'ready' }))
    if (path === '/metrics') return scrapeMetrics()
    throw new CordonError('not_found', 'there are only /healthz, /readyz and /metrics')
  }
  const server = createServer(async (request, response) => {
    const { type, text } = await pageAt(request.url).catch((error: unknown) => {
      const fault = toCordonError(error)
      response.statusCode = ERROR_STATUS[fault.code]
      return json(errorBody(fault))
    })
    response.setHeader('content-type', type).end(text)
  })
  const { host } = fabric.settings
  await once(server.listen(port, host), 'listening').catch(explainBusyPort)
  return { url: `http://${host}:${(server.address() as AddressInfo).port}`, stop: async () => void server.close() }
}
