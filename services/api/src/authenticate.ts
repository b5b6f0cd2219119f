import { CordonError, type Principal } from '@cordon/protocol'
import { createTokenVerifier, type Fabric } from '@cordon/runtime'
import type { FastifyRequest } from 'fastify'

declare module 'fastify' {
  interface FastifyRequest {
    /** Set before the body is read, on every route that needs a credential. */
    principal: Principal
  }
}

/** Says who sent a request, or throws `unauthenticated`. */
export type Authenticate = (request: FastifyRequest) => Promise<Principal>

export function createAuthenticator({ keys }: Fabric): Authenticate {
  const verify = createTokenVerifier(keys)
  return async ({ headers }) => {
    const [, token] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? []
    if (!token)
      throw new CordonError('unauthenticated', 'send a token as "Authorization: Bearer"; "cordon token" makes one')
    return verify(token)
  }
}
