import { Command } from 'commander'
import { COMMANDS } from '../../packages/cli/src/commands/index.ts'

export const program = new Command('cordon')
for (const register of COMMANDS) register(program)
