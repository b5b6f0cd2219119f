import { z } from 'zod'
import { type Principal, Role } from './credentials.ts'
import { Id, JsonObject } from './fields.ts'

export const PersonRole = Role.exclude(['runtime'], 'must be approver, analyst, admin or operator')
export type PersonRole = z.infer<typeof PersonRole>

/** Whoever may hold a console session. An agent never may. */
export type Person = Omit<Principal, 'role' | 'run'> & { role: PersonRole }

/**
 * Carries the half of a session that the page holds. A browser sends a cookie to every port of a host, and with
 * requests that other pages start, so the cookie alone opens nothing.
 */
export const PROOF_HEADER = 'cordon-proof'

export const SIGN_IN_PATHS = {
  /** Says whether there is an OIDC provider. */
  methods: '/auth/methods',
  /** `POST` spends a one-time link, and `DELETE` signs out. */
  session: '/auth/session',
  oidcStart: '/auth/oidc/start',
  oidcFinish: '/auth/oidc/finish',
  /** The page of the console to which the provider sends a person back. */
  oidcReturn: '/console/callback',
} as const

/** The field of a one-time link's fragment that holds its secret. */
export const LINK_FIELD = 'link'

export const AccessRule = z.strictObject({
  claims: JsonObject.refine((claims) => Object.keys(claims).length > 0, 'must name at least one claim').describe(
    'Each must equal the claim of that name, or be one of its items. An object is matched in the same way.',
  ),
  tenant: Id,
  role: PersonRole,
})
export type AccessRule = z.infer<typeof AccessRule>
