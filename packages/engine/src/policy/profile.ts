import { Name, Trust } from '@cordon/protocol'
import { z } from 'zod'
import { Grants } from '../consent/schema.ts'
import { ContextProfile } from '../context/schema.ts'
import { Budgets } from '../history/schema.ts'
import { MemoryRules } from '../memory/schema.ts'

export const Profile = z
  .strictObject({
    tools: z.array(Name).default(['*']).describe('The tools that the task may use. `*` stands for any characters.'),
    agents: z.array(Name).default(['*']).describe('The agents, or `PEER/AGENT`, that the task may send messages to.'),
    strictness: z
      .enum(['standard', 'strict', 'unattended'])
      .default('standard')
      .describe('`strict` asks before every effect in a tainted run. `unattended` denies whatever would ask.'),
    grants: Grants,
    budgets: Budgets,
    context: ContextProfile,
    memory: MemoryRules,
    followLinks: z.int().min(0).default(0).describe('How many links a run may visit exactly as it read them.'),
    tainted: z.boolean().default(false).describe('The host feeds the model things that no hook sees.'),
    unseenPrompt: Trust.default('UNTRUSTED_EXTERNAL').describe('The trust of a run that never sends `USER_INPUT`.'),
  })
  .describe('What one kind of task may do.')
export type Profile = z.infer<typeof Profile>
