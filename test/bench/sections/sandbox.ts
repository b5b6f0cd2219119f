import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { takeSnapshot } from '@cordon/gateway-sandbox'
import { startFabric } from '@cordon/test/fabric'
import { BIN, tempFolder } from '@cordon/test/processes'
import { newProject } from '../../coding/project.ts'
import { check, compare, figureOf, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'

const ROUNDS = 30
const IDLE_MS = 60_000
const filesOf = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`src/${Math.floor(n / 20)}/${n}.ts`, `export const n = ${n}\n`]),
  )

export async function* sandbox(): AsyncGenerator<Row> {
  const fabric = await startFabric()
  try {
    await setTimeout(IDLE_MS)
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', `${fabric.part.pid}`, '--ppid', `${fabric.part.pid}`], {
      encoding: 'utf8',
    })
    const megabytes = sizes.split('\n').reduce((sum, size) => sum + Number(size) / 1024, 0)
    yield {
      measure: 'An idle local fabric with its NATS server, resident memory',
      unit: 'MB',
      figure: figureOf([megabytes]),
      target: { atMost: 250 },
    }
    for (const count of [500, 10_000]) {
      const project = newProject(
        filesOf(count),
        { '.env': 'A=b\n' },
        { CORDON_URL: fabric.http, CORDON_TOKEN: await fabric.token() },
      )
      yield await command(project, count)
      if (count === 10_000) yield await snapshot(project)
    }
  } finally {
    await fabric.stop()
  }
}

/** What Claude Code starts for one command: a hook, its shell, and another hook. */
async function command({ folder, home, env: own, cordon }: ReturnType<typeof newProject>, count: number): Promise<Row> {
  await cordon(['install', 'claude-code'], { env: { PATH: '/usr/bin:/bin' } })
  const settings = JSON.parse(readFileSync(`${home}/.claude/settings.json`, 'utf8'))
  const session = `bench-${count}`
  const env = { PATH: process.env.PATH, ...own, ...settings.env, CLAUDE_CODE_SESSION_ID: session }
  const run = (program: string, args: string[], input = '') =>
    check(spawnSync(program, args, { cwd: folder, env, input }).status, 0, args.join(' '))
  let made = 0
  const added = () => {
    const call = {
      session_id: session,
      cwd: folder,
      tool_name: 'Bash',
      tool_input: { command: 'true' },
      tool_use_id: `c${made++}`,
    }
    const hook = (name: string) =>
      run(process.execPath, [BIN, 'hook', 'claude-code'], JSON.stringify({ ...call, hook_event_name: name }))
    hook('PreToolUse')
    run(settings.env.CLAUDE_CODE_SHELL, ['-c', 'true'])
    hook('PostToolUse')
  }
  added()
  const empty = `${tempFolder({ 'empty.js': '' })}/empty.js`
  const figures = await compare(
    { added: () => milliseconds(added), bare: () => milliseconds(() => run(process.execPath, [empty])) },
    ROUNDS,
  )
  rmSync(`${home}/.cordon/sessions`, { recursive: true })
  return {
    measure: `Both hooks and the sandbox, for one command in a project of ${count.toLocaleString('en')} files`,
    unit: 'ms',
    figure: figures.added,
    against: { name: 'a bare Node start', figure: figures.bare },
    target: { atMost: 5 },
  }
}

async function snapshot({ folder, env, git }: ReturnType<typeof newProject>): Promise<Row> {
  process.env.CORDON_HOME = env.CORDON_HOME
  git('status')
  takeSnapshot(folder)
  const figures = await compare(
    { taken: () => milliseconds(() => takeSnapshot(folder)), status: () => milliseconds(() => git('status')) },
    ROUNDS,
  )
  return {
    measure: 'A snapshot of an unchanged project of 10,000 files',
    unit: 'ms',
    figure: figures.taken,
    against: { name: '`git status`', figure: figures.status },
    target: { atMost: 1.5 },
  }
}
