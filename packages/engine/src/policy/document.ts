import { DataClass, Name, ServerName } from '@cordon/protocol'
import { z } from 'zod'
import { A2A_KEYS } from '../a2a/schema.ts'
import { ApprovalSettings } from '../approvals/schema.ts'
import { Grants } from '../consent/schema.ts'
import { Providers, Residency } from '../context/schema.ts'
import { Budgets, Secrets } from '../history/schema.ts'
import { Rules } from '../rules/schema.ts'
import { WORKSPACE_KEYS } from '../shell/schema.ts'
import { Contract, Patterns } from './contract.ts'
import { Profile } from './profile.ts'

export const PackUse = z.union([
  Name,
  z.strictObject({ pack: Name, server: ServerName.describe('The MCP server whose tools the pack describes.') }),
])

const Known = z.union([
  Patterns.element,
  z.strictObject({
    in: Patterns.describe('Audiences or patterns.'),
    kind: Name.optional().describe('They vouch only for values of this kind.'),
    public: z.boolean().optional().describe('Outsiders can read what is sent there.'),
  }),
])

/** A policy's files and packs, merged. It is plain data: the policy's version is its digest. */
export const PolicyDocument = z.strictObject({
  version: z.literal(1, 'must be 1, as a number'),
  mode: z.enum(['enforce', 'observe']).default('enforce').describe('`observe` records verdicts and lets calls run.'),
  use: z.array(PackUse).default([]).describe('Shipped packs of contracts.'),
  audiences: z.record(Name, Patterns).default({}).describe('Named lists of addresses, hosts, ranges, paths or ids.'),
  known: z.array(Known).default([]).describe('The audiences that the host vouches for.'),
  forbidden: Patterns.default([]).describe('Audiences or patterns that no argument may point at.'),
  instructionFiles: Patterns.default([]).describe('More paths that later runs take as instructions.'),
  canaries: z.array(z.string().min(6)).default([]).describe('Planted values. One in an argument shows a leak.'),
  notSecrets: z.array(z.string()).optional().describe("Values that have a credential's format and are none."),
  askOnFirstAccess: z.array(DataClass).default([]).describe("A run's first read of each of these classes asks."),
  sandbox: z.literal('required').optional().describe('Denies an `EXECUTE` call that does not run in a sandbox.'),
  tools: z.record(Name, Contract).default({}).describe('One contract per tool.'),
  unreviewed: z.array(Name).optional().describe('Tools whose contracts are drafts, and so not in force.'),
  profiles: z.record(Name, Profile).default({}).describe('By name. `default` applies to a run that names none.'),
  ...WORKSPACE_KEYS,
  ...A2A_KEYS,
  providers: Providers,
  residency: Residency,
  grants: Grants,
  rules: Rules,
  budgets: Budgets,
  secrets: Secrets,
  approvals: ApprovalSettings,
})
export type PolicyDocument = z.infer<typeof PolicyDocument>
