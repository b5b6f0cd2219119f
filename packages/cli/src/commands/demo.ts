import type { Command } from 'commander'

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('watch a hijacked agent be held, on a temporary fabric')
    .action(async () => {
      const { runDemo } = await import('../demo/index.ts')
      if (!(await runDemo())) process.exitCode = 1
    })
}
