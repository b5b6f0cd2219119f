import { connectNats, drainNats, persist, type Service, together } from '@cordon/runtime'
import { serveCallout } from './callout.ts'
import { serveReaders } from './readers/gateway.ts'
import { closeRevoked } from './revoked.ts'
import { logInAsAgent } from './self-test.ts'

/** The login may reach a node that has yet to hear of this service. */
const SELF_TEST_TRIES = 3

/** Decides who may use NATS, and for what. */
export const authService: Service = async (fabric) => {
  const system = await connectNats(fabric.settings, 'callout', fabric.log)
  const readers = await connectNats(fabric.settings, 'readers', fabric.log)
  const running = together(serveCallout(fabric, system), closeRevoked(fabric, system), serveReaders(fabric, readers), {
    stop: async () => void (await Promise.all([system, readers].map(drainNats))),
  })
  await Promise.all([system.flush(), readers.flush()])
  await persist(fabric.log, 'logging in as an agent', SELF_TEST_TRIES, () => logInAsAgent(fabric))
  return running
}
