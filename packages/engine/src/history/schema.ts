import { Name } from '@cordon/protocol'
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
    per: z
      .enum(['run', 'agent', 'user'])
      .default('run')
      .describe('A run shares its budget with its children and forks. Runs with no `user` count as one user.'),
    window: Duration.optional().describe('The limit holds for any period this long. Needed unless it is `per: run`.'),
  })
  .refine(({ per, window }) => per === 'run' || window !== undefined, {
    path: ['per'],
    message: "an agent's or a user's budget needs a `window`, such as 1d",
  })
  .refine(({ count, of }) => of === undefined || count !== 'calls', {
    path: ['of'],
    message: 'needs `count: objects` or `count: money`',
  })
export type Budget = z.infer<typeof Budget>

export const Budgets = z.array(Budget).superRefine(uniqueIds).default([]).describe('Totals that calls may not pass.')

export const ReadBack = z
  .strictObject({
    tool: Name.describe('The tool that reads the authoritative state. Its sink must be `NONE`.'),
    args: z.record(Name, ExpressionText).default({}).describe('By name, CEL that gives each of its arguments.'),
    expect: z
      .record(z.string(), ExpressionText)
      .refine((fields) => Object.keys(fields).length > 0, 'must name a field')
      .describe('By JSONPath into its result, CEL that gives the value that must be there. `null` means none.'),
  })
  .describe('How to confirm the effect of a call.')

const SecretUse = z.strictObject({
  tool: Name,
  arg: Name.describe('The argument that may hold the reference, such as `headers.Authorization`.'),
  to: z
    .array(z.string().trim().min(1, 'must not be empty'))
    .optional()
    .describe('The audiences or patterns that every destination must be in. Needed if the tool takes one.'),
})
export type SecretUse = z.infer<typeof SecretUse>

export const Secrets = z
  .record(
    z.string().regex(/^[\w-]+$/, 'must be made of letters, digits, "_" and "-"'),
    z.strictObject({
      env: Name.optional().describe('The variable that holds the value, which is then masked and denied everywhere.'),
      use: z.array(SecretUse).default([]).describe('Where a call may write `secret://name` for it.'),
    }),
  )
  .default({})
  .describe('By name, the secrets that a model may refer to but never see.')
