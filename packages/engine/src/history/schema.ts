import { z } from 'zod'
import { ExpressionText } from '../rules/expression.ts'
import { SELECTOR, uniqueIds } from '../rules/selector.ts'
import { Duration } from './duration.ts'

const Budget = z
  .strictObject({
    ...SELECTOR,
    count: z
      .enum(['calls', 'objects', 'money'])
      .default('calls')
      .describe('`objects` are destinations and targets. `money` is the arguments with the role `amount`.'),
    of: ExpressionText.optional().describe('CEL that gives the number of objects or the money instead.'),
    limit: z.number().min(0),
    per: z.enum(['run', 'agent']).default('run').describe('A run shares its budget with its children and forks.'),
    window: Duration.optional().describe('The limit holds for any period this long. Needed with `per: agent`.'),
  })
  .refine(({ per, window }) => per === 'run' || window !== undefined, {
    path: ['per'],
    message: "an agent's budget needs a `window`, such as 1d",
  })
  .refine(({ count, of }) => of === undefined || count !== 'calls', {
    path: ['of'],
    message: 'needs `count: objects` or `count: money`',
  })
export type Budget = z.infer<typeof Budget>

export const Budgets = z.array(Budget).superRefine(uniqueIds).default([]).describe('Totals that calls may not pass.')
