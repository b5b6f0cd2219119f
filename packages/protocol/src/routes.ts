import { z } from 'zod'
import { Name } from './fields.ts'

const Patterns = z.union([Name.transform((name) => [name]), z.array(Name).min(1)])

/** Picks held calls. A call must match each key that is given. `*` stands for any characters. */
export const ROUTE = {
  tool: Patterns.optional().describe('Calls of these tools.'),
  rule: Patterns.optional().describe('Calls that one of these rules holds.'),
  agent: Patterns.optional().describe('Calls of these agents.'),
  user: Patterns.optional().describe('Calls in runs that act for these end users.'),
}
export type Route = { [Key in keyof typeof ROUTE]?: string[] | undefined }
