import { type Command, Option } from 'commander'
import { type ClientOptions, clientOptions, configOption } from '../options.ts'
import type { ListOptions } from '../pins/list.ts'
import type { ReviewOptions } from '../pins/review.ts'

export function pinsCommands(program: Command): void {
  const pins = program.command('pins').description('review MCP servers and their tools')
  clientOptions(configOption(pins.command('review [server...]')))
    .description("show each server's command, start it, show what its tools can do and what changed, and approve them")
    .option('--full', 'show whole definitions, and not only their words')
    .option('--yes', 'approve without asking')
    .action(async (servers: string[], options: ReviewOptions) =>
      (await import('../pins/review.ts')).review(servers, options),
    )
  clientOptions(pins.command('list [server]', { isDefault: true }))
    .description('list pinned and held definitions')
    .addOption(new Option('--status <status>').choices(['held', 'approved', 'rejected', 'all']).default('all'))
    .action(async (server: string | undefined, options: ListOptions) =>
      (await import('../pins/list.ts')).list(server, options),
    )
  clientOptions(pins.command('diff [server]'))
    .description('show what is held, against what was approved')
    .action(async (server: string | undefined, options: ClientOptions) =>
      (await import('../pins/list.ts')).diff(server, options),
    )
  for (const action of ['approve', 'reject'] as const)
    clientOptions(pins.command(`${action} <name@digest...>`))
      .description(`${action} definitions as \`cordon pins diff\` showed them`)
      .action(async (seen: string[], options: ClientOptions) =>
        (await import('../pins/list.ts')).decide(action, seen, options),
      )
}
