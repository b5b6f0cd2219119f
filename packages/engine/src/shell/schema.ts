import { Name } from '@cordon/protocol'
import { z } from 'zod'

export const WordRole = z.enum(['text', 'pattern', 'number', 'lines', 'read', 'write', 'glob', 'folder', 'url'])
export type WordRole = z.infer<typeof WordRole>

const FLAG = `-[^\\s=]+(=(${WordRole.options.join('|')}))?`

export const CommandContract = z
  .strictObject({
    flags: z
      .string()
      .trim()
      .regex(new RegExp(`^(${FLAG}(\\s+${FLAG})*)?$`), 'must be flags such as `-l`, or `-o=write` with a role')
      .default('')
      .describe('The flags that it may have, apart by spaces. `-o=write` takes a value, and `-NUM` is one like `-5`.'),
    operands: z.array(WordRole).default([]).describe('The role of each other word. The last role repeats.'),
    recursive: z.string().optional().describe('The flag with which it reads all files in a folder, hidden ones too.'),
    runsCode: z.boolean().optional().describe("It runs the project's own code, such as tests or git hooks."),
    outside: z.boolean().optional().describe('It prints what people outside the project wrote.'),
  })
  .describe('The forms of one shell command that need no approval.')
export type CommandContract = z.infer<typeof CommandContract>

export const Uses = z
  .record(Name, z.enum(['shell', 'patch', 'read', 'search', 'glob', 'write', 'cwd', 'links']))
  .describe(
    "Marks a coding agent's tool, which is judged by the commands, files and links in these arguments. " +
      'A `search` that is left out is the working folder. With no arguments here or in `args`, it stays inside the host.',
  )

const Paths = z.array(z.string().trim().min(1, 'must not be empty')).default([])

/** Top-level keys of a policy. */
export const WORKSPACE_KEYS = {
  commands: z
    .record(Name, CommandContract)
    .default({})
    .describe('By their first words, such as `git log`. `NAME=` lets a command set that variable.'),
  credentialFiles: Paths.describe('Paths that a coding agent may read or write only with approval.'),
  readOnlyFiles: Paths.describe('Paths that a coding agent may never write.'),
}
