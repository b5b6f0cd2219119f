import { z } from 'zod'
import { Reason, Verdict } from '../answers.ts'
import { GrantFacts } from '../grants.ts'
import { Label, ToolSink } from '../labels.ts'

export const CallFacts = z.object({
  callId: z.string(),
  tool: z.string(),
  sink: ToolSink.optional().describe('Absent if no contract describes the tool.'),
  digest: z.string().optional().describe('A keyed digest of the exact call.'),
  source: z.string().optional().describe('The `sourceRef` of what the call reads.'),
  pages: z.array(z.string()).optional().describe('Keyed digests of the web pages that it reads.'),
  grant: GrantFacts.optional(),
})
export type CallFacts = z.infer<typeof CallFacts>

export const DecisionFacts = z
  .object({
    hook: z.string(),
    verdict: Verdict,
    observed: Verdict.optional().describe('In observe mode, the verdict that enforcing would have given.'),
    reasons: z.array(Reason.omit({ message: true })),
    policy: z.string().describe('The version of the policy that decided.'),
    tainted: z.boolean().describe('Whether the run was tainted before this hook.'),
    call: CallFacts.optional().describe('The tool call that the hook was about.'),
    targetRun: z.string().optional().describe("The other agent's run that the hook was aimed at."),
  })
  .describe('A hook got its verdict.')
export type DecisionFacts = z.infer<typeof DecisionFacts>

export const LabelFacts = z
  .object({
    label: Label,
    callId: z.string().optional(),
    signals: z.array(z.string()).optional().describe('What was found or changed on the way in.'),
  })
  .describe('Content entered a run.')
