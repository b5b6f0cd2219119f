import { z } from 'zod'
import { Approvers } from '../approvals/schema.ts'
import { ExpressionText } from './expression.ts'
import { SELECTOR, ToolNames, uniqueIds } from './selector.ts'

const Rule = z
  .strictObject({
    ...SELECTOR,
    when: ExpressionText.optional().describe(
      'CEL over `args`, `origins`, `records`, `bound`, `tool`, `run` and `now`. An error denies.',
    ),
    onlyAfter: ToolNames.optional().describe('Applies until each of these tools has returned without an error.'),
    neverAfter: ToolNames.optional().describe(
      'Applies once any of these tools has been allowed, in the run, its children or its forks.',
    ),
    once: z.literal(true).optional().describe('Applies from the second call on, in the run and its children together.'),
    // biome-ignore lint/suspicious/noThenProperty: the key is part of the policy format, and its value is no function
    then: z.enum(['ask', 'deny']).describe('What happens to a call that the rule applies to.'),
    approvers: Approvers.optional(),
    message: z.string().optional().describe('Tells the approver or the developer why.'),
    mode: z
      .enum(['enforce', 'observe'])
      .default('enforce')
      .describe('`observe` records the verdict and holds nothing.'),
  })
  .refine(({ then, approvers }) => then === 'ask' || approvers === undefined, {
    path: ['approvers'],
    message: 'needs `then: ask`',
  })
export type Rule = z.infer<typeof Rule>

export const Rules = z.array(Rule).superRefine(uniqueIds).default([]).describe('Conditions that hold more calls.')
