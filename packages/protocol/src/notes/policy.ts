import { z } from 'zod'

export const PolicyFacts = z
  .object({ version: z.string().optional().describe('Absent if the tenant went back to the default policy.') })
  .describe('A policy came into force.')
