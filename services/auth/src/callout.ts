import { CordonError, toCordonError } from '@cordon/protocol'
import {
  type Bearer,
  CALLOUT_SUBJECT,
  createTokenVerifier,
  type Fabric,
  keysFolder,
  natsKey,
  type Rights,
  type Running,
  rightsOfPrincipal,
  subscribe,
} from '@cordon/runtime'
import { type AuthorizationRequest, encodeAuthorizationResponse, encodeUser, type KeyPair } from '@nats-io/jwt'
import type { NatsConnection } from '@nats-io/transport-node'
import { decodeJwt } from 'jose'
import { isRevoked, loginName } from './revoked.ts'
import { selfTestBearer } from './self-test.ts'

const PARKED_SECONDS = 2

interface Login {
  bearer: Bearer
  rights: Rights
}

/** Answers the server's question about each client that logs in with a token. */
export function serveCallout(fabric: Fabric, system: NatsConnection): Running {
  const verify = createTokenVerifier(fabric.keys)
  const issuer = userIssuer(fabric)

  async function admit({ connect_opts: options, user_nkey: user }: AuthorizationRequest): Promise<string> {
    const token = options.auth_token ?? ''
    const bearer = await verify(token).catch((refusal: unknown) => selfTestBearer(fabric, token, refusal))
    const rights = rightsOfPrincipal(bearer)
    if (!rights) throw new CordonError('forbidden', `the role ${bearer.role} cannot use NATS`)
    const revoked = await isRevoked(fabric, bearer).catch((error: unknown) => {
      if (bearer.role !== 'runtime') throw error
      fabric.log.warn(`an agent's NATS login reaches no service: ${toCordonError(error).message}`)
    })
    if (revoked) throw new CordonError('unauthenticated', 'the credential was revoked')
    return encodeLogin(revoked === false ? { bearer, rights } : parked({ bearer, rights }), user, issuer)
  }

  return subscribe({ log: fabric.log, nats: system }, 'auth', [CALLOUT_SUBJECT], async (message) => {
    // Only the server can publish here, so its signature adds nothing.
    const request = decodeJwt<{ nats: AuthorizationRequest }>(message.string()).nats
    const answer = await admit(request).then(
      (jwt) => ({ jwt }),
      (error: unknown) => refuse(fabric, request, toCordonError(error)),
    )
    message.respond(await encodeAuthorizationResponse(request.user_nkey, request.server_id.id, issuer, answer, {}))
  })
}

/** The library only asks for the private key to see that there is one. */
function userIssuer({ settings }: Fabric): KeyPair {
  return { ...natsKey(keysFolder(settings), 'issuer'), getPrivateKey: () => new Uint8Array() } as KeyPair
}

/**
 * NATS words every refusal as a bad credential. So while revocations cannot be read, an agent is let in for a moment to
 * an account in which no service listens: its hooks find nobody, as in any other outage, and it logs in again.
 */
function parked({ bearer, rights }: Login): Login {
  const expiresAt = Math.min(bearer.expiresAt, (Math.floor(Date.now() / 1000) + PARKED_SECONDS) * 1000)
  return { bearer: { ...bearer, expiresAt }, rights: { ...rights, account: 'CORDON_READERS' } }
}

/** The server ends the connection when this expires, which is when the token does. */
function encodeLogin({ bearer, rights }: Login, user: string, issuer: KeyPair): Promise<string> {
  const permissions = { pub: { allow: rights.publish }, sub: { allow: rights.subscribe } }
  return encodeUser(loginName(bearer), user, issuer, permissions, { aud: rights.account, exp: bearer.expiresAt / 1000 })
}

function refuse(
  { log }: Fabric,
  { client_info: client }: AuthorizationRequest,
  { code, message }: CordonError,
): { error: string } {
  log.warn({ code, address: client.host }, `refused a NATS login: ${message}`)
  return { error: message }
}
