import type { Command } from 'commander'
import { codingAgentCommands } from './coding-agents.ts'
import { egressCommands } from './egress.ts'
import { keysCommands } from './keys.ts'
import { mcpCommands } from './mcp.ts'
import { memoryCommands } from './memory.ts'
import { tokenCommand } from './token.ts'

/** In the order of `--help`. These files load on every start, so each action imports what is heavy by itself. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Running a fabric
  tokenCommand,
  keysCommands,
  memoryCommands,
  // Coding agents and tools
  codingAgentCommands,
  mcpCommands,
  egressCommands,
]
