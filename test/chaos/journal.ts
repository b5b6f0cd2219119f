import type { Hook, Label, Verdict } from '@cordon/protocol'

/** What the load knows of a call when it sends it. */
export interface Intent {
  /** Why the call must not be allowed. */
  barred?: 'frozen' | 'poisoned' | 'foreign'
}

/** An answer that said it was on record. */
export interface Answered extends Intent {
  tenant: string
  run: string
  agent: string
  hook: Hook
  eventId: string
  callId: string | undefined
  tool: string | undefined
  decisionId: string
  verdict: Verdict
  codes: string[]
  label: Pick<Label, 'tenantId' | 'digest'> | undefined
}

export interface Freeze {
  tenant: string
  run: string
  /** The run's length just after the freeze had returned, unless Postgres was away. */
  seq: number | undefined
}

/** What the clients saw. The checker compares it with the ledger and the stream. */
export class Journal {
  readonly tenants: string[]
  readonly answers: Answered[] = []
  /** The event ids among them. */
  readonly decided = new Set<string>()
  /** How often each code came in a denial that was not recorded. */
  readonly refusals: Record<string, number> = {}
  /** Allows that did not even claim to be on record. */
  readonly unrecordedAllows: string[] = []
  /** A run has at most one. `isConfirmed` says that the approver got an answer. */
  readonly approvals: { tenant: string; run: string; id: string; isConfirmed: boolean }[] = []
  readonly freezes: Freeze[] = []
  /** What a tenant's reader was shown of another tenant. */
  readonly leaks: string[] = []
  /** The faults after which service did not come back. */
  readonly stalls: string[] = []
  readonly counts = { sentTwice: 0, reads: 0 }

  constructor(tenants: string[]) {
    this.tenants = tenants
  }

  /** Notes that a reader of `tenant` was shown `text`. All that the load sends bears its tenant's name. */
  shown(tenant: string, text: string): void {
    this.counts.reads++
    const other = this.tenants.find((name) => name !== tenant && text.includes(name))
    if (other) this.leaks.push(`a reader of ${tenant} was shown data of ${other}`)
  }
}
