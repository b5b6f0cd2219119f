import type { Command } from 'commander'
import type { ReplayOptions } from '../replay/index.ts'

export function replayCommand(program: Command): void {
  program
    .command('replay')
    .description('judge recorded runs by a policy')
    .argument('<file>', 'JSON Lines, one run a line; - for standard input')
    .option('--policy <dir>', 'the policy folder (default: the built-in policy)')
    .option('--json', 'print one line of JSON per run')
    .option('--live', 'send the hooks through a temporary fabric')
    .option('--classifier <flag>', 'judge with a classifier, `signals` or a URL, and give the figures without it too')
    .action(async (file: string, options: ReplayOptions) => {
      const { replay } = await import('../replay/index.ts')
      if (!(await replay(file, options))) process.exitCode = 1
    })
}
