import { MemoryKind } from '@cordon/protocol'
import { z } from 'zod'

/** From wide to narrow. */
export const Reach = z.enum(['tenant', 'agent', 'profile', 'none'])

export const MemoryRules = z
  .strictObject({
    recall: Reach.default('agent').describe(
      "Whose memories of the same user: any agent's in the `tenant`, this `agent`'s, this agent's from the same `profile`, or `none`.",
    ),
    write: z.boolean().default(true),
    kinds: z.array(MemoryKind).default(MemoryKind.options).describe('The kinds that may be written and recalled.'),
    keepDays: z
      .number()
      .positive()
      .max(36_500)
      .optional()
      .describe('The longest that a memory is kept. By default, for ever.'),
  })
  .prefault({})
  .describe('What the task may remember and recall.')
export type MemoryRules = z.infer<typeof MemoryRules>
