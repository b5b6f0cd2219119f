import type { Command } from 'commander'
import { type ClientOptions, clientOptions } from '../options.ts'

type EraseOptions = ClientOptions & { user?: string; run?: string }

export function eraseCommand(program: Command): void {
  clientOptions(program.command('erase'))
    .description("remove, for good, a user's or a run's content, memories and source names")
    .option('--user <id>', 'every run that acted for this end user')
    .option('--run <id>', 'this run, with its forks, readers and delegated tasks')
    .action(eraseNow)
}

async function eraseNow(options: EraseOptions): Promise<void> {
  const [{ erase }, { callOperation, printText }] = await Promise.all([
    import('@cordon/protocol'),
    import('../client.ts'),
  ])
  const erased = await callOperation(options, erase, { user: options.user, run: options.run })
  const done = `Erased. Runs: ${erased.runs}. Memories: ${erased.memories}.`
  printText(
    options,
    erased,
    erased.runs > 0 ? done : 'Nothing was found to erase. An id must be written as the host gave it.',
  )
}
