import { spawnSync } from 'node:child_process'
import { BIN, tempFolder } from '@cordon/test/processes'
import { withDeployment } from '../deployment.ts'
import { check, compare, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'

const ROUNDS = 100

export function shim(): AsyncGenerator<Row> {
  return withDeployment({ policy: 'version: 1\nuse: [claude-code]\n' }, async function* (deployment) {
    const cwd = tempFolder({ 'empty.js': '' })
    const env = { CORDON_URL: deployment.http, CORDON_TOKEN: await deployment.token({}) }
    const call = { cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git status' } }
    let made = 0
    const start = (args: string[], wanted: string) => () =>
      milliseconds(() => {
        const input = JSON.stringify({ ...call, session_id: 'bench', tool_use_id: `c${made++}` })
        check(spawnSync(process.execPath, args, { cwd, env, input, encoding: 'utf8' }).stdout, wanted, args.join(' '))
      })
    const { hook, bare } = await compare(
      { hook: start([BIN, 'hook', 'claude-code'], '{}\n'), bare: start(['empty.js'], '') },
      ROUNDS,
    )
    yield {
      measure: '`cordon hook`, from start to exit, with its decision',
      unit: 'ms',
      figure: hook,
      against: { name: 'a bare Node start', figure: bare },
      target: { atMost: 1.5 },
    }
  })
}
