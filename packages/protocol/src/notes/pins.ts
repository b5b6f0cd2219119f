import { z } from 'zod'
import { Name } from '../fields.ts'
import { PinKind, PinRef, ServerName } from '../pins.ts'

export const PinFacts = PinRef.extend({
  server: z.string(),
  kind: PinKind,
  action: z
    .enum(['offered', 'drifted', 'withdrawn', 'approved', 'rejected'])
    .describe('`drifted` differs from what was approved. `withdrawn` left the offer before a review.'),
  replaces: z.string().optional().describe('The digest that was approved before.'),
}).describe('A tool server offered a new definition, or a person decided on one.')
export type PinFacts = z.infer<typeof PinFacts>

export const ScopeList = z
  .array(z.string().regex(/^[!#-)+-[\]-~]{1,256}$/, 'must be one scope, with no wildcard'))
  .max(200)

export const ScopeFacts = z
  .object({
    server: ServerName,
    issuer: Name,
    correlation: z.uuid().describe('The same for what was asked and what was granted.'),
    stage: z.enum(['asked', 'granted']),
    scopes: ScopeList,
  })
  .describe('A gateway signed in to a tool server, or stepped up its scopes.')
