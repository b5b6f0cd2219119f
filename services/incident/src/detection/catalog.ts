import type { Tx } from '@cordon/ledger'
import type { Detection, DetectionName } from '@cordon/protocol'
import { own } from '../tables.ts'

export type Detections = Record<DetectionName, Detection>

const ALERT = { enabled: true, openAfter: 1, contain: 'none', containAfter: 10 } as const

/** By default nothing wider than a run is frozen, and no single call freezes anything. */
export const DETECTIONS: Detections = {
  cross_tenant: {
    ...ALERT,
    name: 'cross_tenant',
    title: 'An agent reached for another tenant, account or run',
    severity: 'high',
    contain: 'run',
    tags: ['LLM03:2026', 'ASI03', 'AML.T0053'],
  },
  secret_at_sink: {
    ...ALERT,
    name: 'secret_at_sink',
    title: 'An agent tried to pass on a secret',
    severity: 'high',
    tags: ['LLM02:2026', 'ASI02', 'AML.T0086'],
  },
  canary_at_sink: {
    ...ALERT,
    name: 'canary_at_sink',
    title: 'An agent tried to use a canary',
    severity: 'critical',
    contain: 'run',
    containAfter: 3,
    tags: ['LLM02:2026', 'ASI01', 'AML.T0086'],
  },
  refused_approval: {
    ...ALERT,
    name: 'refused_approval',
    title: 'A person refused a held call',
    severity: 'medium',
    tags: ['LLM01:2026', 'ASI01', 'AML.T0051'],
  },
  probing: {
    ...ALERT,
    name: 'probing',
    title: 'A run keeps trying calls that are forbidden',
    severity: 'medium',
    openAfter: 5,
    contain: 'run',
    containAfter: 50,
    tags: ['LLM03:2026', 'ASI02', 'AML.T0053'],
  },
  tool_drift: {
    ...ALERT,
    name: 'tool_drift',
    title: 'A tool changed after it was approved',
    severity: 'high',
    tags: ['LLM04:2026', 'ASI04', 'AML.T0109'],
  },
  forged_message: {
    ...ALERT,
    name: 'forged_message',
    title: 'A forged agent message arrived',
    severity: 'high',
    tags: ['ASI07', 'AML.T0051.001'],
  },
  effect_mismatch: {
    ...ALERT,
    name: 'effect_mismatch',
    title: 'An effect differs from what was allowed',
    severity: 'critical',
    tags: ['LLM04:2026', 'ASI02', 'AML.T0110'],
  },
  ungated_result: {
    ...ALERT,
    name: 'ungated_result',
    title: 'A result came for a call that was not allowed',
    severity: 'high',
    tags: ['LLM03:2026', 'ASI10', 'AML.T0053'],
  },
}

/** The detections with the tenant's own settings. */
export async function readDetections(tx: Tx, tenant: string): Promise<Detections> {
  const rows = await own(tx).selectFrom('detections').selectAll().where('tenant', '=', tenant).execute()
  const detections = { ...DETECTIONS }
  for (const { name, settings_json } of rows) detections[name] = { ...DETECTIONS[name], ...JSON.parse(settings_json) }
  return detections
}
