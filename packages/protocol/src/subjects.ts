import type { Principal } from './credentials.ts'
import type { Hook } from './hooks/index.ts'
import type { RunKey } from './ids.ts'

export const EVENT_STREAM = 'CORDON_EVENTS'
/** Committed entries, for other replicas' caches. */
export const ANNOUNCE_SUBJECT = 'cordon.internal.entries'
/** Sent with an empty body in place of one that was too large to send, so that the run is still tainted. */
export const OVERSIZE_HEADER = 'Cordon-Oversize'

/** On the `front` lane, the id of the credential that the API checked. */
export const CREDENTIAL_HEADER = 'Cordon-Credential'

/** Where a workload exchanges its platform's token for an agent's. */
export const EXCHANGE_PATH = '/v1/tokens/exchange'

/** The W3C trace context, on both transports. */
export const TRACE_HEADER = 'traceparent'

export interface HookAddress extends RunKey {
  hook: Hook
  agent: string
}

/** A runtime publishes on `hook`. The API publishes on `front`, which no runtime may use, for its HTTP callers. */
export type Lane = 'hook' | 'front'

export function hookSubject({ hook, tenant, agent, run }: HookAddress, lane: Lane = 'hook'): string {
  return `cordon.${lane}.${hook}.${tenant}.${agent}.${run}`
}

/** Where an agent on NATS renews its token. */
export function renewalSubject({ tenant, subject }: Pick<Principal, 'tenant' | 'subject'>): string {
  return `cordon.renew.${tenant}.${subject}`
}

export function operationSubject(service: string, name: string): string {
  return `cordon.op.${service}.${name}`
}

export function eventSubject(tenant: string, type: string): string {
  return `cordon.event.${tenant}.${type}`
}

/** The JetStream API prefix under which a tenant's analysts read its events. */
export function eventApiPrefix(tenant: string): string {
  return `cordon.js.${tenant}`
}

/**
 * The only inbox that a credential may read. It differs by role, so a person named like an agent reads nothing.
 * A credential bound to a run has a corner of its agent's inbox.
 */
export function inboxPrefix({ tenant, subject, role, run }: Principal): string {
  const root = role === 'runtime' ? '_INBOX' : `_INBOX_${role}`
  const inbox = `${root}.${tenant}.${encodeURIComponent(subject).replaceAll('.', '%2E').replaceAll('*', '%2A')}`
  return run === undefined ? inbox : `${inbox}.${run}`
}

export function serviceInboxPrefix(service: string): string {
  return `_SERVICE.${service}`
}
