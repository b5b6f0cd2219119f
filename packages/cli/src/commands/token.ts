import type { Command } from 'commander'
import { dataOption, parseDuration } from '../options.ts'

interface TokenOptions {
  data?: string
  tenant: string
  role: string
  subject: string
  run?: string
  credential?: string
  ttl?: number
  renewFor?: number
}

export function tokenCommand(program: Command): void {
  dataOption(program.command('token'))
    .description("print a short-lived credential, signed with the fabric's keys")
    .option('--tenant <id>', 'the tenant; it needs no set-up', 'local')
    .requiredOption('--role <role>', 'runtime, approver, analyst, admin or operator')
    .requiredOption('--subject <name>', 'the agent, or the person')
    .option('--run <id>', 'the only run that a runtime may use')
    .option('--credential <id>', 'the id by which it is revoked (default: a random one)')
    .option('--ttl <time>', 'how long it is good for, such as 15m or 8h (default: 1h)', parseDuration)
    .option(
      '--renew-for <time>',
      'how long a runtime may keep renewing it (default: 30d; with --run, never)',
      parseDuration,
    )
    .action(printToken)
}

async function printToken({ data, ttl, renewFor, ...principal }: TokenOptions): Promise<void> {
  const { Principal, parseAs } = await import('@cordon/protocol')
  const { issueToken, keysFolder, loadSettings, openKeys } = await import('../credentials.ts')
  const keys = openKeys(keysFolder(loadSettings({ data })))
  console.log(await issueToken(keys, parseAs(Principal, principal), { ttlSeconds: ttl, renewSeconds: renewFor }))
}
