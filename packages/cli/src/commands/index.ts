import type { Command } from 'commander'
import { keysCommands } from './keys.ts'
import { tokenCommand } from './token.ts'

/** In the order of `--help`. These files load on every start, so each action imports what is heavy by itself. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Running a fabric
  tokenCommand,
  keysCommands,
]
