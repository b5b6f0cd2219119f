import { getEnvelopeKeys } from './a2a.ts'
import { APPROVAL_OPERATIONS } from './approvals.ts'
import { AUDIT_OPERATIONS } from './audit.ts'
import { CONTAINMENT_OPERATIONS } from './containments.ts'
import type { Operation } from './define.ts'
import { GATEWAY_OPERATIONS } from './gateway.ts'
import { INCIDENT_OPERATIONS } from './incidents.ts'
import { LINEAGE_OPERATIONS } from './lineage.ts'
import { MEMORY_OPERATIONS } from './memory.ts'
import { METRIC_OPERATIONS } from './metrics.ts'
import { PIN_OPERATIONS } from './pins.ts'
import { POLICY_OPERATIONS } from './policy.ts'
import { RUN_OPERATIONS } from './runs.ts'
import { search } from './search.ts'
import { renewToken } from './tokens.ts'
import { WEBHOOK_OPERATIONS } from './webhooks.ts'

export const OPERATIONS: readonly Operation[] = [
  ...APPROVAL_OPERATIONS,
  ...POLICY_OPERATIONS,
  ...MEMORY_OPERATIONS,
  ...AUDIT_OPERATIONS,
  ...CONTAINMENT_OPERATIONS,
  ...INCIDENT_OPERATIONS,
  ...LINEAGE_OPERATIONS,
  ...METRIC_OPERATIONS,
  ...PIN_OPERATIONS,
  ...GATEWAY_OPERATIONS,
  ...RUN_OPERATIONS,
  search,
  ...WEBHOOK_OPERATIONS,
  getEnvelopeKeys,
  renewToken,
]
