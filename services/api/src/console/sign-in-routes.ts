import { CordonError, LIMITS, parseAs, SIGN_IN_PATHS } from '@cordon/protocol'
import { type Fabric, readConsoleLink } from '@cordon/runtime'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { readFields } from '../body.ts'
import type { Attempt, Provider } from '../oidc/provider.ts'
import { SignedCookie } from './cookie.ts'
import { checkOwnPage, type Sessions } from './sessions.ts'

const MAX_BODY_BYTES = 16 * 1024
const Secret = z.strictObject({ secret: z.string() })

/** The ways in and out of a console session. */
export function signInRoutes(app: FastifyInstance, fabric: Fabric, sessions: Sessions, provider?: Provider): void {
  const { oidcClientId, oidcAudience } = fabric.settings
  if (!provider && (oidcClientId || oidcAudience))
    throw new CordonError('invalid_setting', 'CORDON_OIDC_ISSUER must name the provider')
  const options = { schema: { hide: true }, onRequest: admit }
  const attempts = new SignedCookie<Attempt>(fabric, 'sign-in', LIMITS.consoleLinkSeconds)

  app.get(SIGN_IN_PATHS.methods, options, async () => ({ oidc: Boolean(oidcClientId) }))
  app.post(SIGN_IN_PATHS.session, options, async (request, reply) => {
    const { id, person } = await readConsoleLink(fabric.keys, parseAs(Secret, await readFields(request)).secret)
    return sessions.open(reply, id, person)
  })
  app.delete(SIGN_IN_PATHS.session, options, async (request, reply) => {
    await sessions.end(request, reply)
    return {}
  })
  if (!provider || !oidcClientId) return

  app.post(SIGN_IN_PATHS.oidcStart, options, async (_, reply) => {
    const { url, attempt } = await provider.start()
    await attempts.set(reply, attempt)
    return { url }
  })
  app.post(SIGN_IN_PATHS.oidcFinish, options, async (request, reply) => {
    const attempt = await attempts.read(request)
    if (!attempt) throw new CordonError('unauthenticated', 'the sign-in took too long, or began in another browser')
    attempts.clear(reply)
    const person = await provider.finish(attempt, parseAs(Secret, await readFields(request)).secret)
    return sessions.open(reply, attempt.state, person)
  })
}

/** Anyone can reach these routes, so a large body is refused before it is read. */
async function admit(request: FastifyRequest): Promise<void> {
  checkOwnPage(request)
  const { 'content-length': length = 0, 'transfer-encoding': chunked } = request.headers
  if (chunked || Number(length) > MAX_BODY_BYTES)
    throw new CordonError('too_large', `the body must state a length of at most ${MAX_BODY_BYTES} bytes`)
}
