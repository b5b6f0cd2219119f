import { CordonError, PROOF_HEADER, type Principal } from '@cordon/protocol'
import { createTokenVerifier, type Fabric } from '@cordon/runtime'
import type { FastifyRequest } from 'fastify'
import { decodeJwt } from 'jose'
import type { Sessions } from './console/sessions.ts'
import type { Provider } from './oidc/provider.ts'

declare module 'fastify' {
  interface FastifyRequest {
    /** Set before the body is read, on every route that needs a credential. */
    principal: Principal
  }
}

/** Says who sent a request, or throws `unauthenticated`. */
export type Authenticate = (request: FastifyRequest) => Promise<Principal>

/** For hooks: only the fabric's own tokens. */
export function agentAuthenticator({ keys }: Fabric): Authenticate {
  const verify = createTokenVerifier(keys)
  return async (request) => verify(tokenOf(request))
}

/** For operations: the fabric's tokens, the provider's, and console sessions. */
export function callerAuthenticator({ keys }: Fabric, sessions: Sessions, provider?: Provider): Authenticate {
  const verify = createTokenVerifier(keys)
  return async (request) => {
    if (!request.headers.authorization && PROOF_HEADER in request.headers) return sessions.personOf(request)
    const token = tokenOf(request)
    return provider && issuerOf(token) !== undefined ? provider.verify(token) : verify(token)
  }
}

export function tokenOf({ headers }: FastifyRequest): string {
  const [, token] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? []
  if (token) return token
  throw new CordonError('unauthenticated', 'send a token as "Authorization: Bearer"; "cordon token" makes one')
}

/** The fabric's own tokens name none. This only picks who checks the token. */
export function issuerOf(token: string): string | undefined {
  try {
    return decodeJwt(token).iss
  } catch {
    return undefined
  }
}
