import { z } from 'zod'

export const BranchFacts = z
  .object({ kind: z.enum(['fork', 'reader']), parent: z.string().describe('The run that it derives from.') })
  .describe('A run began as a fork of another, or as its quarantined reader.')
