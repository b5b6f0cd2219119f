import { z } from 'zod'
import { JsonObject } from './fields.ts'
import { Label } from './labels.ts'
import { LIMITS } from './limits.ts'

export const MemoryKind = z.enum(['fact', 'preference', 'procedure'])
export type MemoryKind = z.infer<typeof MemoryKind>

export const MemoryText = z
  .string()
  .max(LIMITS.memoryLength, `is longer than the limit of ${LIMITS.memoryLength} characters`)

export const MemoryCandidate = z.strictObject({
  text: MemoryText.regex(/\S/, 'is blank').describe('What to remember.'),
  kind: MemoryKind.default('fact'),
  ttlSeconds: z
    .int()
    .min(1)
    .max(LIMITS.memorySeconds)
    .optional()
    .describe('How long to keep it. By default, for as long as the profile allows.'),
  metadata: JsonObject.optional().describe('Kept as evidence only. It sets no scope, and recall does not return it.'),
})

export const MemoryStatus = z.enum(['stored', 'quarantined', 'rejected'])
export type MemoryStatus = z.infer<typeof MemoryStatus>

export const RecalledMemory = z.object({
  id: z.string(),
  text: z.string(),
  label: Label,
  kind: MemoryKind.optional(),
  index: z.int().optional().describe('For an item of `found`, its place in that list.'),
})
export type RecalledMemory = z.infer<typeof RecalledMemory>

/** A memory as its reviewer sees it. */
export const Memory = z.object({
  id: z.string().describe('Also the id of the decision that wrote it.'),
  status: MemoryStatus,
  kind: MemoryKind,
  text: z.string().describe('It may be hostile. Show it only as text.'),
  digest: z.string().describe('A review names this, so that it covers only the text that was seen.'),
  label: Label,
  agent: z.string(),
  user: z.string().optional(),
  external: z.boolean().describe("The text is recalled from the host's own store."),
  createdAt: z.string(),
  expiresAt: z.string().optional(),
  reviewedBy: z.string().optional(),
  containment: z.string().optional().describe('The containment that keeps it in quarantine, whatever a reviewer says.'),
})
export type Memory = z.infer<typeof Memory>
