import type { Command } from 'commander'
import { type ClientOptions, clientOptions, parseCount } from '../options.ts'

const FOLDER = 'the policy folder (default: CORDON_POLICY, or ./policy, or . if it holds cordon.yaml)'

const local = (): Promise<typeof import('../policy/local.ts')> => import('../policy/local.ts')
const remote = (): Promise<typeof import('../policy/remote.ts')> => import('../policy/remote.ts')

export function policyCommands(program: Command): void {
  const policy = program.command('policy').description('write, check and publish policy')
  const withFolder = (name: string): Command => policy.command(name).option('--policy <dir>', FOLDER)
  const withTools = (name: string): Command =>
    withFolder(`${name} [dir]`)
      .option('--tools <file>', 'a JSON list of tools, as MCP, OpenAI or Anthropic write it; - reads standard input')
      .option('--server <name>', 'the name of that server behind `cordon mcp`')

  withTools('init')
    .description('start a policy, with a draft contract for each listed tool')
    .action(async (dir, options) => (await local()).init(dir, options))
  withTools('lint')
    .description('report every error with its file and line, and what is risky')
    .option('--strict', 'fail on warnings too')
    .option('--json', 'print JSON')
    .action(async (dir, options) => (await local()).lint(dir, options))
  withFolder('test [paths...]')
    .description("run YAML cases, by default those in the policy's tests folder")
    .option('--json', 'print JSON')
    .action(async (paths, options) => (await local()).test(paths, options))
  policy
    .command('schema')
    .description('print the JSON Schema of a policy file, for editors')
    .action(async () => (await local()).schema())
  clientOptions(withFolder('diff [dir]'))
    .description('show which recorded verdicts this policy would flip')
    .option('--run <run>', 'only this run')
    .option('--runs <count>', 'how many of the latest runs (default: 100)', parseCount)
    .option('--exit-code', 'exit with 1 if any verdict flips')
    .action(async (dir, options) => (await remote()).diff(dir, options))
  clientOptions(withFolder('push [dir]'))
    .description('put this policy in force for your tenant, on all replicas at once')
    .action(async (dir, options) => (await remote()).push(dir, options))
  clientOptions(policy.command('show'))
    .description('print the policy in force for your tenant')
    .action(async (options) => (await remote()).show(options))
  clientOptions(policy.command('reset'))
    .description("drop your tenant's own policy, so that the default applies")
    .action(async (options) => (await remote()).reset(options))

  clientOptions(program.command('explain <decisionId>'))
    .description("show one decision's chain from source to sink")
    .action(async (id: string, options: ClientOptions) => (await remote()).explain(id, options))
}
