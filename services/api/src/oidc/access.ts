import { type AccessRule, CordonError, isObject, Name, type Person } from '@cordon/protocol'

export type Claims = Record<string, unknown>

/** The person that a provider's verified claims stand for. Throws `forbidden` unless a rule gives them a role. */
export function personOf(given: Claims, rules: readonly AccessRule[], nameClaim: string): Person {
  const claims = verifiedClaims(given)
  const rule = rules.find((candidate) => fits(candidate.claims, claims))
  if (!rule) throw new CordonError('forbidden', 'your account has no role here; ask whoever runs Cordon for one')
  const subject = Name.safeParse(claims[nameClaim]).data
  const credential = typeof claims.sub === 'string' ? Name.safeParse(`oidc:${claims.sub}`).data : undefined
  if (!subject || !credential)
    throw new CordonError('forbidden', `the provider gave no usable, verified "${subject ? 'sub' : nameClaim}" claim`)
  return { tenant: rule.tenant, role: rule.role, subject, credential }
}

/** At many providers a person can type in any address. */
export function verifiedClaims(given: Claims): Claims {
  return { ...given, email: given.email_verified === true ? given.email : undefined }
}

/** An empty list or object fits nothing, so that a slip in a rule cannot let everyone in. */
export function fits(wanted: unknown, found: unknown): boolean {
  if (Array.isArray(wanted)) return wanted.length > 0 && wanted.every((item) => fits(item, found))
  if (Array.isArray(found)) return found.some((item) => fits(wanted, item))
  if (!isObject(wanted)) return wanted === found
  const fields = Object.entries(wanted)
  return fields.length > 0 && isObject(found) && fields.every(([name, value]) => fits(value, found[name]))
}
