import { z } from 'zod'
import { PinKind, PinRef } from '../pins.ts'

export const PinFacts = PinRef.extend({
  server: z.string(),
  kind: PinKind,
  action: z
    .enum(['offered', 'drifted', 'withdrawn', 'suspended', 'resumed', 'approved', 'rejected'])
    .describe(
      '`drifted` differs from what was approved. `withdrawn` left the offer before a review. `suspended` and `resumed` say that a known tool stopped or began again to be callable.',
    ),
  replaces: z.string().optional().describe('The digest that was approved before.'),
}).describe('A tool server offered a new definition, or a person decided on one.')
export type PinFacts = z.infer<typeof PinFacts>
