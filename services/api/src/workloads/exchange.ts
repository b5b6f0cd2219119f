import { CordonError, EXCHANGE_PATH, ExchangedToken } from '@cordon/protocol'
import { type Fabric, issueToken, type WorkloadIssuer } from '@cordon/runtime'
import type { FastifyInstance } from 'fastify'
import { errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose'
import { issuerOf, tokenOf } from '../authenticate.ts'
import { checkNotRevoked } from '../revocation.ts'
import { keysOf } from './keys.ts'
import { workloadOf } from './rules.ts'

/** A token is often used in the second in which another machine made it. */
const CLOCK_TOLERANCE_SECONDS = 30

const SCHEMA = {
  operationId: 'exchangeToken',
  summary: "Exchanges a platform's OIDC token, sent as the bearer token, for an agent's.",
  tags: ['api'],
  response: { 200: ExchangedToken },
}

type Trusted = WorkloadIssuer & { keys: JWTVerifyGetKey }

export function exchangeRoute(app: FastifyInstance, fabric: Fabric): void {
  const trusted = (fabric.settings.workloads ?? []).map((source) => ({ ...source, keys: keysOf(source) }))
  app.post(EXCHANGE_PATH, { schema: SCHEMA }, async (request, reply): Promise<ExchangedToken> => {
    const given = tokenOf(request)
    const source = trusted.find(({ issuer }) => issuer === issuerOf(given))
    if (!source) throw new CordonError('unauthenticated', "the token's issuer is not in CORDON_WORKLOADS")
    const { tenant, agent, credential, ttlSeconds } = workloadOf(await verify(given, source), source.rules)
    const principal = { tenant, subject: agent, role: 'runtime', credential } as const
    await checkNotRevoked(fabric, principal)
    const token = await issueToken(fabric.keys, principal, { ttlSeconds, renewSeconds: 0 })
    fabric.log.info({ issuer: source.issuer, tenant, agent, credential }, "exchanged a workload's token")
    reply.header('cache-control', 'no-store')
    return { token, tenant, agent, credential, expiresIn: ttlSeconds }
  })
}

async function verify(token: string, { issuer, audience, keys }: Trusted): Promise<JWTPayload> {
  const checks = { issuer, audience, requiredClaims: ['exp', 'sub'], clockTolerance: CLOCK_TOLERANCE_SECONDS }
  const { payload } = await jwtVerify(token, keys, checks).catch((cause: unknown) => {
    if (cause instanceof CordonError) throw cause
    throw new CordonError('unauthenticated', `the platform's token ${problemOf(cause, audience)}`)
  })
  return payload
}

function problemOf(cause: unknown, audience: string): string {
  if (cause instanceof errors.JWTExpired) return 'has expired'
  if (!(cause instanceof errors.JWTClaimValidationFailed)) return 'was not signed by its issuer'
  return cause.claim === 'aud' ? `is not for the audience ${audience}` : `has no valid "${cause.claim}" claim`
}
