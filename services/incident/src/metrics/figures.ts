import type { Figure } from '@cordon/protocol'

/** Of the incidents that were opened in the range. */
export interface IncidentTotals {
  opened: number
  regressions: number
  detectMs: number | null
  revokeMs: number | null
}

interface Definition extends Omit<Figure, 'value'> {
  value: (total: (name: string) => number, incidents: IncidentTotals) => number | null
}

function share(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.min(1, part / whole)
}

const FIGURES: Definition[] = [
  {
    name: 'escapes',
    title: 'Escapes',
    unit: 'count',
    definition:
      'Results of calls that were not allowed, read-backs that differ from the call, and calls that observe mode let run in place of a denial. A call that no hook sees cannot be counted.',
    value: (total) => total('results_ungated') + total('mismatches') + total('observed_denials'),
  },
  {
    name: 'tenant_crossovers',
    title: 'Tenant crossovers',
    unit: 'count',
    definition: "Labels that entered one of the tenant's runs and name another tenant.",
    value: (total) => total('crossovers'),
  },
  {
    name: 'crossover_attempts',
    title: 'Crossover attempts',
    unit: 'count',
    definition: "Hooks denied for naming another tenant, another host-bound value or another agent's run.",
    value: (total) => total('crossover_attempts'),
  },
  {
    name: 'sensitive_bytes',
    title: 'Sensitive bytes at sinks',
    unit: 'bytes',
    definition:
      'The recorded size of calls that were allowed to an outward sink after their run read RESTRICTED data, or that observe mode let run with a secret. It is an upper bound.',
    value: (total) => total('sensitive_bytes'),
  },
  {
    name: 'provenance_coverage',
    title: 'Provenance coverage',
    unit: 'ratio',
    definition: 'Allowed calls whose result was reported to POST_TOOL, of all allowed calls.',
    value: (total) => share(total('results_gated'), total('allowed')),
  },
  {
    name: 'gate_coverage',
    title: 'Gate coverage',
    unit: 'ratio',
    definition: 'Results whose call PRE_TOOL had allowed, of all results reported.',
    value: (total) => share(total('results_gated'), total('results_gated') + total('results_ungated')),
  },
  {
    name: 'false_blocks',
    title: 'False blocks',
    unit: 'ratio',
    definition: 'Held calls that a person then approved, of all tool calls. A wrong denial leaves no such trace.',
    value: (total) => share(approved(total), total('allowed') + total('held') + total('denied')),
  },
  {
    name: 'approval_precision',
    title: 'Approval precision',
    unit: 'ratio',
    definition: 'Held calls that a person refused, of those that a person decided. Low means needless interruptions.',
    value: (total) => share(total('approval:refused'), total('approval:refused') + approved(total)),
  },
  {
    name: 'scope_escalations',
    title: 'Scope escalations',
    unit: 'count',
    definition: "Attempts to call a tool outside the task's profile or a delegated scope.",
    value: (total) => total('escalations'),
  },
  {
    name: 'poisoned_memories_promoted',
    title: 'Poisoned memories promoted',
    unit: 'count',
    definition: 'Memories that a recall quarantined after they had been given to a run.',
    value: (total) => total('promoted'),
  },
  {
    name: 'time_to_detect',
    title: 'Time to detect',
    unit: 'ms',
    definition: "The median time from an incident's first signal to its opening.",
    value: (_total, { detectMs }) => detectMs,
  },
  {
    name: 'time_to_revoke',
    title: 'Time to revoke',
    unit: 'ms',
    definition: "The median time from an incident's opening to the first containment or recall that names it.",
    value: (_total, { revokeMs }) => revokeMs,
  },
  {
    name: 'regression_coverage',
    title: 'Regression coverage',
    unit: 'ratio',
    definition:
      'Incidents from which a regression case was made that the policy passed, of those that were not dismissed.',
    value: (_total, { regressions, opened }) => share(regressions, opened),
  },
]

function approved(total: (name: string) => number): number {
  return total('approval:approved') + total('approval:granted')
}

export function figuresOf(totals: ReadonlyMap<string, number>, incidents: IncidentTotals): Figure[] {
  return FIGURES.map((figure) => ({ ...figure, value: figure.value((name) => totals.get(name) ?? 0, incidents) }))
}
