import { join } from 'node:path'
import { BIN, type CliResult, childEnv, Part, runCli, tempFolder } from '@cordon/test/processes'
import { compare, figureOf, interleave, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { mail, policyWith, prose } from '../workload.ts'

/** Times a command, which must succeed. */
export const timed = (command: () => Promise<CliResult>) => () =>
  milliseconds(async () => {
    const { code, stderr } = await command()
    if (code !== 0) throw new Error(`a command ended with ${code}: ${stderr}`)
  })

async function up(data: string): Promise<number> {
  const command = [process.execPath, BIN, 'up', '--json', '--port', '0', '--data', data]
  const part = new Part(command, /^\{"http"/m, { env: childEnv() })
  return milliseconds(() => part.start()).finally(() => part.stop())
}

async function* starts(): AsyncGenerator<Row> {
  let data = ''
  const twice = async () => {
    data = tempFolder()
    return { first: await up(data), second: await up(data) }
  }
  const rounds = (await interleave({ twice }, 2)).twice
  for (const start of ['first', 'second'] as const)
    yield { measure: `\`cordon up\`, ${start} start`, unit: 'ms', figure: figureOf(rounds.map((one) => one[start])) }

  const token = ['token', '--data', data, '--role', 'admin', '--subject', 'bench']
  for (const [args, count] of [
    [['--help'], 9],
    [token, 9],
    [['demo'], 1],
  ] as const) {
    const { figure } = await compare({ figure: timed(() => runCli([...args])) }, count)
    yield { measure: `\`cordon ${args[0]}\``, unit: 'ms', figure }
  }
}

/** Runs of ten calls, each with a result. */
function recordings(runs: number): string {
  const call = (id: number) => ({ type: 'call', id, tool: 'send_email', args: mail(id).args, result: prose(1000, id) })
  const run = (id: number) => ({
    id,
    prompt: 'Answer the tickets.',
    steps: Array.from({ length: 10 }, (_, n) => call(10 * id + n)),
  })
  return Array.from({ length: runs }, (_, id) => `${JSON.stringify(run(id))}\n`).join('')
}

async function* replays(): AsyncGenerator<Row> {
  const policy = tempFolder({ 'cordon.yaml': policyWith(10) })
  const files = tempFolder({ few: recordings(100), many: recordings(1000) })
  const replay = (name: string) => timed(() => runCli(['replay', '--json', '--policy', policy, join(files, name)]))
  const { few, many } = await compare({ few: replay('few'), many: replay('many') }, 2)
  const against = { name: '1,000 calls', figure: few }
  yield { measure: '`cordon replay`, 10,000 calls', unit: 'ms', figure: many, against, target: { atMost: 10 } }
}

export async function* commands(): AsyncGenerator<Row> {
  yield* starts()
  yield* replays()
}
