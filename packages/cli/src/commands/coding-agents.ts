import { Argument, type Command } from 'commander'
import type { HostName } from '../hook/hosts.ts'
import type { InstallOptions } from '../install/install.ts'

const HOST_NAMES: HostName[] = ['claude-code', 'codex', 'gemini']
const LINK = "hold a call for one of the fabric's approvers, even where the host could ask its own user"

export function codingAgentCommands(program: Command): void {
  program
    .command('install')
    .description("add Cordon's hooks to a coding agent's settings")
    .addArgument(new Argument('<host>').choices(HOST_NAMES))
    .option('--project', "change the settings of the project in this folder, not the user's")
    .option('--link', LINK)
    .option('--undo', "take Cordon's hooks out again")
    .action(async (host: HostName, options: InstallOptions) => {
      const { install } = await import('../install/install.ts')
      console.log(await install(host, options))
    })

  // Listed for `--help` alone: bin/cordon.js hands the command to a bundle of its own before this one loads.
  program
    .command('hook')
    .description("answer a coding agent's hook event, given as JSON on standard input")
    .addArgument(new Argument('<host>').choices(HOST_NAMES))
    .option('--link', LINK)
}
