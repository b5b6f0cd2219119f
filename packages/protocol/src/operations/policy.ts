import { z } from 'zod'
import { Reason, Verdict } from '../answers.ts'
import { ArgumentPreview } from '../approvals.ts'
import { Id, Name } from '../fields.ts'
import { GrantShown } from '../grants.ts'
import { Label } from '../labels.ts'
import { LIMITS } from '../limits.ts'
import { CallFacts } from '../notes/runs.ts'
import { defineOperation } from './define.ts'

const Texts = z.record(Name, z.string())

const DRAFT = {
  files: Texts.describe('By name, the text of each YAML file.'),
  secrets: Texts.default({}).describe('By name, the value of each secret to mask. They are stored encrypted.'),
}

const PolicySummary = z.object({
  version: z.string(),
  mode: z.enum(['enforce', 'observe']),
  own: z.boolean().describe('False if the tenant has the default policy.'),
})

export const getPolicy = defineOperation({
  name: 'getPolicy',
  service: 'policy',
  summary: "Gives the tenant's policy in force. Canaries are masked.",
  method: 'GET',
  path: '/v1/policy',
  roles: ['analyst', 'admin', 'operator'],
  input: z.strictObject({}),
  output: PolicySummary.extend({ files: Texts }),
})

export const pushPolicy = defineOperation({
  name: 'pushPolicy',
  service: 'policy',
  summary: 'Puts a policy in force for the tenant, on all replicas at once. One with an error changes nothing.',
  method: 'PUT',
  path: '/v1/policy',
  roles: ['admin'],
  input: z.strictObject(DRAFT),
  output: PolicySummary,
})

export const resetPolicy = defineOperation({
  name: 'resetPolicy',
  service: 'policy',
  summary: "Drops the tenant's own policy, so that the default applies.",
  method: 'DELETE',
  path: '/v1/policy',
  roles: ['admin'],
  input: z.strictObject({}),
  output: PolicySummary,
})

const Judged = z.object({ verdict: Verdict, observed: Verdict.optional(), codes: z.array(Reason.shape.code) })

export const Flip = z.object({
  id: z.string().describe('The `decisionId`.'),
  tool: z.string(),
  before: Judged.describe('What the call got, apart from approvals, freezes and pins.'),
  after: Judged.describe('Under the draft.'),
})
export type Flip = z.infer<typeof Flip>

export const PolicyDiff = z.object({
  runs: z.int(),
  calls: z.int(),
  flips: z.array(Flip),
  partial: z.array(z.string()).describe('Runs that were cut short, by their size or because evidence is gone.'),
})
export type PolicyDiff = z.infer<typeof PolicyDiff>

export const diffPolicy = defineOperation({
  name: 'diffPolicy',
  service: 'policy',
  summary: 'Judges recorded runs under a draft, and lists the verdicts that it would flip. It changes nothing.',
  method: 'POST',
  path: '/v1/policy/diff',
  roles: ['analyst', 'admin'],
  input: z.strictObject({
    ...DRAFT,
    run: Id.optional().describe('Only this run.'),
    runs: z.int().min(1).max(LIMITS.diffRuns).default(100).describe('How many of the latest runs.'),
  }),
  output: PolicyDiff,
})

export const Explanation = z.object({
  id: z.string(),
  at: z.string(),
  agent: z.string(),
  hook: z.string(),
  verdict: Verdict,
  observed: Verdict.optional(),
  policy: z.string(),
  tainted: z.boolean(),
  sources: z
    .array(Label.pick({ sourceRef: true, trust: true, data: true }).extend({ entry: z.string() }))
    .describe('What the run had read, oldest first: the latest sources, and those behind an argument or a reason.'),
  args: z.array(ArgumentPreview).optional(),
  call: CallFacts.optional(),
  grant: GrantShown.optional(),
  reasons: z.array(Reason),
  approval: z.string().optional().describe('The approval that it opened or used.'),
})
export type Explanation = z.infer<typeof Explanation>

export const explainDecision = defineOperation({
  name: 'explainDecision',
  service: 'policy',
  summary: "Gives one decision's chain from source to sink.",
  method: 'GET',
  path: '/v1/decisions/:id/explanation',
  roles: ['analyst', 'admin'],
  input: z.strictObject({ id: Name.describe('A `decisionId`.') }),
  output: Explanation,
})

export const POLICY_OPERATIONS = [getPolicy, pushPolicy, resetPolicy, diffPolicy, explainDecision]
