import { CordonError } from './errors.ts'
import { LIMITS } from './limits.ts'

/** Ids become NATS subject tokens, so they hold no dot, wildcard or space. A leading `_` is kept for the fabric. */
export const ID_PATTERN = new RegExp(`^[A-Za-z0-9][A-Za-z0-9_:@-]{0,${LIMITS.idLength - 1}}$`)
export const ID_RULE = `1 to ${LIMITS.idLength} letters, digits, "_", "-", ":" or "@", starting with a letter or digit`

/** How a call names a secret without holding it. The fabric and the enforcement point must read it alike. */
export const SECRET_REFERENCE = /secret:\/\/([\w-]+)/g

export function checkId(what: string, id: string): string {
  if (!ID_PATTERN.test(id)) throw new CordonError('invalid_request', `${what} must be ${ID_RULE}`, { path: what })
  return id
}

export interface RunKey {
  tenant: string
  run: string
}

/** Holds the controls and the policy that apply to every tenant. */
export const PLATFORM_TENANT = '_platform'
/** A tenant's log of what people and services did outside any run. */
export const TENANT_LOG = '_tenant'
/** A tenant's log of hooks that were aimed at another agent's run, and so may not be written there. */
export const REFUSED_LOG = '_refused'

/** An entry's id names its place, so finding it needs no index. It is also the `decisionId`. */
export function entryId(run: string, seq: number): string {
  return `${run}.${seq}`
}

export function parseEntryId(id: string): { run: string; seq: number } {
  const [, run, seq] = /^([\w:@-]+)\.([1-9]\d{0,8})$/.exec(id) ?? []
  if (!run) throw new CordonError('invalid_request', 'the id must look like RUN.NUMBER', { path: 'id' })
  return { run, seq: Number(seq) }
}
