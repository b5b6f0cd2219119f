import type { Decision, Pin, PinFacts, PinKind, PinRef, PinStatus, Reason, Reply } from '@cordon/protocol'
import type { Offer, Offered } from './offer.ts'

export interface Known extends PinRef {
  kind: PinKind
  status: PinStatus
}

/** What is on record for one server. */
export class Standing {
  readonly definitions: readonly Known[]
  readonly pins: ReadonlyMap<string, Pin>
  readonly #statuses = new Map<string, PinStatus>()
  readonly #approved = new Map<string, string>()

  /** Of several approved definitions with one name, the last is the one that a new definition replaces. */
  constructor(definitions: readonly Known[], pins: ReadonlyMap<string, Pin>) {
    this.definitions = definitions
    this.pins = pins
    for (const { name, digest, status } of definitions) {
      this.#statuses.set(`${digest} ${name}`, status)
      if (status === 'approved') this.#approved.set(name, digest)
    }
  }

  statusOf({ name, digest }: PinRef): PinStatus | undefined {
    return this.#statuses.get(`${digest} ${name}`)
  }

  approvedDigest(name: string): string | undefined {
    return this.#approved.get(name)
  }
}

interface Reconciliation {
  add: Offered[]
  /** Held definitions that are no longer on offer, and so can no longer be approved. */
  drop: Known[]
  pins: Map<string, Pin>
  facts: PinFacts[]
}

/** What must change for the record to say what the server now offers. It is empty if `facts` is. */
export function reconcile(offer: Offer, standing: Standing): Reconciliation {
  const { server, parts, listed } = offer
  const digests = new Map(parts.map(({ name, digest }) => [name, digest]))
  const add = parts.filter((part) => standing.statusOf(part) === undefined)
  const drop = standing.definitions.filter(
    ({ name, digest, status }) => status === 'held' && (listed || digests.has(name)) && digests.get(name) !== digest,
  )
  const pins = changedPins(offer, standing)

  const fact = ({ name, digest, kind }: Known | Offered, action: PinFacts['action']): PinFacts => {
    const replaces = standing.approvedDigest(name)
    return { server, name, digest, kind, action, ...(replaces && replaces !== digest && { replaces }) }
  }
  const added = new Set(add.map(({ name }) => name))
  const turned = parts.filter(({ name }) => pins.has(name) && !added.has(name))
  const facts = [
    ...add.map((part) => fact(part, standing.approvedDigest(part.name) ? 'drifted' : 'offered')),
    ...drop.map((known) => fact(known, 'withdrawn')),
    ...turned.map((part) => fact(part, pins.get(part.name)?.held ? 'suspended' : 'resumed')),
  ]
  return { add, drop, pins, facts }
}

function changedPins({ server, parts }: Offer, standing: Standing): Map<string, Pin> {
  const sameVersion = parts.every((part) => part.kind !== 'server' || standing.statusOf(part) === 'approved')
  const pins = new Map<string, Pin>()
  for (const { name, digest } of parts.filter(({ kind }) => kind === 'tool')) {
    const approved = standing.approvedDigest(name)
    const held = !sameVersion || approved !== digest
    const before = standing.pins.get(name)
    if (before?.held !== held || before.approved !== approved) pins.set(name, { server, approved, held })
  }
  return pins
}

/** Releases only approved tools of an approved server. In observe mode it releases all, and says what it would do. */
export function judgeOffer(
  { server, parts, unusable }: Offer,
  standing: Standing,
  observe: boolean,
): { decision: Decision; reply: Reply<'TOOL_LIST'> } {
  const withheld = parts.filter((part) => standing.statusOf(part) !== 'approved')
  const reasons = withheld.map((part) => reasonFor(part, standing.statusOf(part) === 'rejected'))
  const has = (code: Reason['code']): boolean => reasons.some((reason) => reason.code === code)
  const verdict = has('server_rejected') ? 'deny' : has('server_unreviewed') ? 'ask' : 'allow'
  if (verdict !== 'allow' && !observe) return { decision: { verdict, reasons }, reply: {} }

  const tools = parts
    .filter((part) => part.kind === 'tool' && (observe || standing.statusOf(part) === 'approved'))
    .map(({ name, digest }) => ({ name: name.slice(server.length + 1), pin: digest }))
  const observed: Partial<Decision> = verdict === 'allow' ? {} : { observed: verdict }
  return { decision: { verdict: 'allow', reasons: [...reasons, ...unusable], ...observed }, reply: { tools } }
}

function reasonFor({ kind, name }: Offered, rejected: boolean): Reason {
  const subject = kind === 'tool' ? 'tool' : 'server'
  return rejected
    ? { code: `${subject}_rejected`, message: `${name} was rejected`, path: name }
    : { code: `${subject}_unreviewed`, message: `${name} is new or changed: run "cordon pins review"`, path: name }
}
