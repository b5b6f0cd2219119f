import { inboxPrefix } from '@cordon/protocol'
import { type Bearer, checkServer, dialNats, type Fabric } from '@cordon/runtime'

const SELF_TEST = { tenant: 'cordon', subject: 'self-test', role: 'runtime', credential: 'self-test' } as const
const GOOD_FOR_SECONDS = 60

/**
 * Shows that the server asks this service about tokens, and enforces its answer. The token is signed with a key that
 * is good for nothing else, so that this service need not be able to issue real ones.
 */
export async function logInAsAgent({ settings, keys }: Fabric): Promise<void> {
  const token = await keys.sign('self-test', { exp: Math.floor(Date.now() / 1000) + GOOD_FOR_SECONDS })
  const agent = await dialNats(settings, { token, inboxPrefix: inboxPrefix(SELF_TEST), reconnect: false })
  await checkServer(agent)
  await agent.close()
}

/** Whom a replica's self-test logs in as. For any other token, throws `refusal`. */
export async function selfTestBearer({ keys }: Fabric, token: string, refusal: unknown): Promise<Bearer> {
  const { exp } = await keys
    .verify('self-test', token, { requiredClaims: ['exp'] })
    .catch(() => Promise.reject(refusal))
  return { ...SELF_TEST, expiresAt: (exp as number) * 1000 }
}
