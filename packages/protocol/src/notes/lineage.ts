import { z } from 'zod'
import { Label } from '../labels.ts'

export const MemoryFacts = z
  .object({
    action: z.enum(['stored', 'quarantined', 'recalled', 'released', 'rejected', 'purged', 'expired']),
    id: z.string(),
    label: Label.optional(),
  })
  .describe('A memory was written, reviewed, removed or given to a run.')

export const MessageFacts = z
  .object({
    action: z.enum(['sent', 'received', 'rejected']),
    id: z.string().optional().describe("The envelope's id. Absent if the envelope could not be trusted."),
    from: z.string().optional(),
    to: z.string().optional(),
    label: Label.optional(),
    parent: z.string().optional().describe('The run that delegated to the receiving run.'),
    forged: z.boolean().optional().describe('The envelope was altered, or was not made for this receiver.'),
  })
  .describe('A message passed between agents, or was turned away.')
