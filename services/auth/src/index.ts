import { inboxPrefix, type Principal } from '@cordon/protocol'
import { checkServer, connectNats, dialNats, type Fabric, issueToken, type Service, together } from '@cordon/runtime'
import { serveCallout } from './callout.ts'
import { serveReaders } from './readers/gateway.ts'
import { closeRevoked } from './revoked.ts'

const SELF_TEST: Principal = { tenant: 'cordon', subject: 'self-test', role: 'runtime' }

/** Decides who may use NATS, and for what. */
export const authService: Service = async (fabric) => {
  const system = await connectNats(fabric.settings, 'callout', fabric.log)
  const readers = await connectNats(fabric.settings, 'readers', fabric.log)
  const running = together(serveCallout(fabric, system), closeRevoked(fabric, system), serveReaders(fabric, readers), {
    stop: async () => void (await Promise.all([system.close(), readers.close()])),
  })
  await Promise.all([system.flush(), readers.flush()])
  await logInAsAgent(fabric)
  return running
}

/** Shows that the server asks this service about tokens, and enforces its answer. */
async function logInAsAgent({ settings, keys }: Fabric): Promise<void> {
  const token = await issueToken(keys, SELF_TEST, { ttlSeconds: 60 })
  const agent = await dialNats(settings, { token, inboxPrefix: inboxPrefix(SELF_TEST), reconnect: false })
  await checkServer(agent)
  await agent.close()
}
