import { readBacklog } from '@cordon/ledger'
import { operationSubject, type ServiceName } from '@cordon/protocol'
import { checkReady, type Fabric, type Running, subscribe } from '@cordon/runtime'

export interface Pong {
  fault?: string
  backlog?: Awaited<ReturnType<typeof readBacklog>>
}

export function pingSubject(service: ServiceName): string {
  return operationSubject(service, 'ping')
}

/** Answers `cordon doctor`. The relay reports its own backlog, because no second process can open PGlite. */
export function answerPings(fabric: Fabric, service: ServiceName): Running {
  const state = async (): Promise<Pong> => {
    await checkReady(fabric)
    return service === 'relay' ? { backlog: await readBacklog(fabric.db) } : {}
  }
  return subscribe(fabric, service, [pingSubject(service)], async (message) => {
    message.respond(JSON.stringify(await state().catch(({ message: fault }: Error) => ({ fault }))))
  })
}
