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
    runsCode: z
      .boolean()
      .optional()
      .describe("It runs the project's own code, such as tests, so it asks outside the sandbox."),
    outside: z
      .boolean()
      .optional()
      .describe('It only reads from a service, so alone on its line it may leave the sandbox unasked.'),
  })
  .describe('The forms of one shell command that need no approval where there is no sandbox.')
export type CommandContract = z.infer<typeof CommandContract>

export const Uses = z
  .record(
    Name,
    z.enum(['shell', 'patch', 'read', 'search', 'glob', 'write', 'cwd', 'links', 'url', 'connection', 'resource']),
  )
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
  outsideCommands: z
    .array(Name)
    .default([])
    .describe('First words of commands that cannot work in the sandbox, such as `git push`. They ask to leave it.'),
  buildFiles: Paths.describe('Paths that an agent may write only with approval, unless its commands are sandboxed.'),
  credentialFiles: Paths.describe('Paths that a coding agent may read or write only with approval.'),
  readOnlyFiles: Paths.describe('Paths that a coding agent may never write.'),
}
