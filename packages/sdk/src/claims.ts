import type { Principal } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { decodeJwt } from 'jose/jwt/decode'

/** What a token says of itself. Only the fabric verifies it: here it picks subjects and the time to renew. */
export interface Claims {
  principal: Principal
  /** Halfway through its life, in milliseconds since the epoch. */
  staleAt: number
  expiresAt: number
  /** No renewal reaches past this. */
  endsAt: number
}

export function claimsOf(token: string): Claims {
  try {
    const {
      tenant,
      sub,
      role,
      run,
      iat = 0,
      exp = 0,
      until = 0,
    } = decodeJwt<Pick<Principal, 'tenant' | 'role' | 'run'> & { until?: number }>(token)
    if (!tenant || !sub || !role) throw new TypeError('a claim is missing')
    return {
      principal: { tenant, subject: sub, role, run },
      staleAt: (iat + exp) * 500,
      expiresAt: exp * 1000,
      endsAt: until * 1000,
    }
  } catch (cause) {
    throw new CordonError('unauthenticated', 'the token is not a Cordon token', { cause })
  }
}
