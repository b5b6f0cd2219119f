import { z } from 'zod'
import { Containment, DetectionName, DetectionSettings, Incident } from '../response.ts'

export const IncidentFacts = z
  .object({
    action: z.enum(['opened', 'reopened', 'updated', 'noted', 'regression']),
    incident: Incident,
  })
  .describe('An incident was opened or changed.')

export const ContainmentFacts = Containment.pick({ id: true, scope: true, target: true, incident: true, recall: true })
  .extend({ action: z.enum(['created', 'undone']) })
  .describe('Something was frozen or blocked, or that was undone.')

export const RecallFacts = z
  .object({
    id: z.string(),
    source: z.string().optional(),
    digest: z.string().optional(),
    runs: z.int(),
    memories: z.int(),
    promoted: z.int().describe('Memories among those that other runs could recall until now.'),
  })
  .describe('What descends from a source was contained.')

export const DetectionFacts = z
  .object({ name: DetectionName, settings: DetectionSettings })
  .describe('A detection was configured.')

export const SealFacts = z
  .object({ number: z.int(), seal: z.string().describe('A signed JWT. A copy kept elsewhere anchors the audit.') })
  .describe('The heads of the chains with new entries were signed.')

export const RetentionFacts = z
  .object({ evidenceDays: z.number().nullable(), logDays: z.number().nullable() })
  .describe('Retention was configured.')

export const ErasureFacts = z
  .object({ runs: z.array(z.string()), memories: z.int().describe('How many memories they had written.') })
  .describe("Runs' content, memories and source names were erased.")

export const WebhookFacts = z
  .object({ action: z.enum(['created', 'removed', 'disabled', 'redelivered']), id: z.string() })
  .describe('A webhook was changed.')

export const ExportFacts = z
  .object({ what: z.enum(['bundle', 'payload_search']), id: z.string().describe('The incident, or the digest.') })
  .describe('Someone took an evidence bundle, or searched all tenants.')
