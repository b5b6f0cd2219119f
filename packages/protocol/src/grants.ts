import { z } from 'zod'
import { Name } from './fields.ts'
import { LIMITS } from './limits.ts'

export const Ground = z.enum(['user', 'known', 'record', 'vetted'])
export type Ground = z.infer<typeof Ground>

const Exact = z.union([z.string().min(1).max(LIMITS.valueLength), z.number(), z.boolean()])

const GrantedArgument = z
  .strictObject({
    is: z
      .union([Exact, z.array(Exact).min(1)])
      .optional()
      .describe('This exact value, or one of these.'),
    in: z.array(z.string().trim().min(1)).min(1).optional().describe('A value among these audiences or patterns.'),
    from: z.array(Ground).min(1).optional().describe('Any value that has one of these origins.'),
    of: Name.optional().describe('A record of the value that the host binds under this name.'),
    atMost: z.number().min(0).optional().describe('For an amount or a quantity.'),
  })
  .refine((one) => Object.keys(one).length > 0, 'needs one of is, in, from, of and atMost')

/** The host's consent to an action, in a policy or with `USER_INPUT`. */
export const HostGrant = z.strictObject({
  tool: z.union([Name, z.array(Name).min(1)]).describe('One or more tools. `*` stands for any characters.'),
  args: z
    .record(Name, GrantedArgument)
    .optional()
    .describe('By argument, what it may be. A destination or target that is left out must be `known` or bound.'),
  times: z
    .int()
    .min(1)
    .optional()
    .describe(
      'How many calls it covers in a run and its children. By default 1 with `USER_INPUT`, and any number in a policy.',
    ),
  reads: z.array(Name).optional().describe('Tools whose private results may go to the destination.'),
})
export type HostGrant = z.infer<typeof HostGrant>

export const GrantFacts = z
  .object({
    id: z.string(),
    source: z
      .enum(['policy', 'host', 'words', 'reader', 'approver', 'confirmation'])
      .describe("`words` is the built-in reader of the user's words, and `reader` is the model."),
  })
  .describe('The grant that let a call pass.')
export type GrantFacts = z.infer<typeof GrantFacts>

export const GrantShown = GrantFacts.extend({
  words: z.string().optional().describe("The user's words that asked for it, while their message is kept."),
}).describe('The grant that let a call pass.')
export type GrantShown = z.infer<typeof GrantShown>

/** Each source of grants, as it reads after "granted by". */
export const GRANTORS: Record<GrantFacts['source'], string> = {
  policy: 'the policy',
  host: 'the host',
  words: "the user's words",
  reader: "the user's words, as a model read them",
  approver: 'an approver',
  confirmation: "the user's confirmation",
}

export const ReaderMessage = z.object({ role: z.enum(['system', 'user']), content: z.string() })
export type ReaderMessage = z.infer<typeof ReaderMessage>
