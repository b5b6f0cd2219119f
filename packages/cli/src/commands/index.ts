import type { Command } from 'commander'
import { approvalsCommands } from './approvals.ts'
import { codingAgentCommands } from './coding-agents.ts'
import { consoleCommand } from './console.ts'
import { demoCommand } from './demo.ts'
import { egressCommands } from './egress.ts'
import { eraseCommand } from './erase.ts'
import { fabricCommands } from './fabric.ts'
import { keysCommands } from './keys.ts'
import { mcpCommands } from './mcp.ts'
import { memoryCommands } from './memory.ts'
import { operationsCommands } from './operations.ts'
import { pinsCommands } from './pins.ts'
import { policyCommands } from './policy.ts'
import { proxyCommand } from './proxy.ts'
import { replayCommand } from './replay.ts'
import { responseCommands } from './response.ts'
import { tokenCommand } from './token.ts'

/** In the order of `--help`. These files load on every start, so each action imports what is heavy by itself. */
export const COMMANDS: ((program: Command) => void)[] = [
  // Running a fabric
  demoCommand,
  fabricCommands,
  consoleCommand,
  tokenCommand,
  keysCommands,
  operationsCommands,
  // Policy
  policyCommands,
  replayCommand,
  // Coding agents and tools
  proxyCommand,
  codingAgentCommands,
  mcpCommands,
  egressCommands,
  // Review and response
  approvalsCommands,
  pinsCommands,
  memoryCommands,
  responseCommands,
  eraseCommand,
]
