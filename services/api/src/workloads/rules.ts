import { createHash } from 'node:crypto'
import { CordonError, Id, isObject, Name } from '@cordon/protocol'
import type { WorkloadRule } from '@cordon/runtime'
import { type Claims, fits, verifiedClaims } from '../oidc/access.ts'

export interface Workload {
  tenant: string
  agent: string
  credential: string
  ttlSeconds: number
}

/** The agent that a platform's verified claims stand for, by the first rule that fits. Throws `forbidden`. */
export function workloadOf(given: Claims, rules: readonly WorkloadRule[]): Workload {
  const claims = verifiedClaims(given)
  const rule = rules.find((candidate) => fits(candidate.claims, claims))
  if (!rule) throw new CordonError('forbidden', "no rule of CORDON_WORKLOADS fits this token's claims")
  return {
    tenant: idFrom(rule.tenant, claims),
    agent: idFrom(rule.agent, claims),
    credential: credentialOf(String(claims.sub)),
    ttlSeconds: rule.ttlSeconds,
  }
}

/** A claim that is no id is refused, not mended: two workloads must never come to share a name. */
function idFrom(source: WorkloadRule['agent'], claims: Claims): string {
  if (typeof source === 'string') return source
  const path = [source.claim].flat()
  const id = Id.safeParse(path.reduce<unknown>((within, name) => (isObject(within) ? within[name] : undefined), claims))
  if (id.success) return id.data
  throw new CordonError('forbidden', `the claim ${path.join(' > ')} is missing, or cannot name a tenant or an agent`)
}

/** The same for every exchange, so that a revoked workload cannot get a fresh credential. */
function credentialOf(subject: string): string {
  return Name.safeParse(`workload:${subject}`).data ?? `workload#${createHash('sha256').update(subject).digest('hex')}`
}
