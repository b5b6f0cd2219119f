import { type Command, InvalidArgumentError } from 'commander'

export interface ClientOptions {
  url?: string
  token?: string
  json?: boolean
}

const SECONDS: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 }

/** Adds the options of a command that acts on a running fabric. */
export function clientOptions(command: Command): Command {
  return command
    .option('--url <url>', "the fabric's HTTP address (default: CORDON_URL, or the fabric on this machine)")
    .option('--token <token>', 'a credential from `cordon token` (default: CORDON_TOKEN)')
    .option('--json', 'print JSON')
}

export function dataOption(command: Command): Command {
  return command.option('--data <dir>', 'the folder for keys and data (default: CORDON_DATA, or ~/.cordon/data)')
}

/** Reads an option such as `90s`, `15m`, `8h` or `7d` as seconds. */
export function parseDuration(text: string): number {
  const [, amount, unit = ''] = /^([1-9]\d{0,8})([smhd]?)$/.exec(text.trim().toLowerCase()) ?? []
  if (!amount) throw new InvalidArgumentError('Give a time such as 90s, 15m, 8h or 7d.')
  return Number(amount) * (SECONDS[unit] as number)
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above zero.')
  return Number(text)
}

export function parseList(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean)
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.')
  return Number(text)
}

export function configOption(command: Command): Command {
  return command.option('--config <file>', 'the mcpServers file', 'mcp-servers.json')
}

/** Text as one word of a command that a person may paste. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
}
