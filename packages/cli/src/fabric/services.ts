import type { ServiceName } from '@cordon/protocol'
import { type Fabric, type Running, together } from '@cordon/runtime'
import { answerPings } from './ping.ts'
import { explainBusyPort } from './ports.ts'

type Start = (fabric: Fabric) => Promise<Running & { url?: string }>

/** In the order in which `cordon up` starts them. A process loads only the code of those that it runs. */
export const SERVICES: Partial<Record<ServiceName, () => Promise<Start>>> = {
  relay: async () => (await import('@cordon/service-relay')).relayService,
  auth: async () => (await import('@cordon/service-auth')).authService,
  provenance: async () => (await import('@cordon/service-provenance')).provenanceService,
  context: async () => (await import('@cordon/service-context')).contextService,
  policy: async () => (await import('@cordon/service-policy')).policyService,
  memory: async () => (await import('@cordon/service-memory')).memoryService,
  a2a: async () => (await import('@cordon/service-a2a')).a2aService,
  incident: async () => (await import('@cordon/service-incident')).incidentService,
  api: async () => (await import('@cordon/service-api')).apiService,
}

/** Starts a service, and returns once NATS knows its subscriptions. */
export async function startService(name: ServiceName, fabric: Fabric): ReturnType<Start> {
  const start = await (SERVICES[name] as () => Promise<Start>)()
  const running = await start(fabric).catch(explainBusyPort)
  const pings = answerPings(fabric, name)
  await fabric.nats.flush()
  return { ...running, ...together(pings, running) }
}
