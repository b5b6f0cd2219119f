import { type IOType, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdirSync, mkdtempSync, rmSync, writeSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { environmentFor, gitEnvironment } from './environment.ts'
import { isWithin, sessionFolders, temporaryBase } from './folders.ts'
import type { Launch } from './launch.ts'
import { launchOnLinux } from './linux.ts'
import { launchOnMac } from './macos.ts'
import { networkNotice, sweepNotice } from './notices.ts'
import type { Plan } from './plan.ts'
import { trustedPath } from './programs.ts'
import { attach } from './session.ts'
import { sweep } from './sweep.ts'
import { viewOf } from './view.ts'

export interface RunOptions {
  cwd?: string
  /** The run whose network, processes and temporary folder the command shares, and the command that starts its keeper. */
  session?: { run: string; keeper: string[] }
  /** Takes the command's standard error, which otherwise goes where this process's does. */
  onError?: (chunk: Buffer) => void
}

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Runs a command in the sandbox, and gives its exit code. It throws rather than run the command any other way. */
export async function runSandboxed(plan: Plan, argv: string[], options: RunOptions = {}): Promise<number> {
  const { session, cwd = process.cwd(), onError } = options
  const keeper = session && (await attach(session.run, session.keeper))
  const folder = mkdtempSync(join(temporaryBase(), 'command-'))
  try {
    const [scratch, tmp] = [join(folder, 'files'), session ? sessionFolders(session.run).tmp : join(folder, 'tmp')]
    for (const one of [scratch, tmp]) mkdirSync(one, { recursive: true, mode: 0o700 })
    const view = viewOf(plan)
    const isLinux = process.platform === 'linux'
    const masked = view.hidden.filter((path) => isWithin(path, view.top))
    const env = {
      ...environmentFor(isLinux ? '/tmp' : tmp, keeper?.proxyPort),
      ...gitEnvironment(view.top, masked, scratch),
    }
    const command = { argv, cwd, env, tmp, scratch, holder: keeper?.holder }
    const launch = isLinux ? launchOnLinux(view, command) : await launchOnMac(view, command)
    const baseline = { plan, roots: view.roots, before: view.before, startedAt: view.startedAt }
    keeper?.begin(baseline)
    const code = await wait(launch, cwd, ['inherit', 'inherit', onError ? 'pipe' : 'inherit'], onError)
    const swept = plan.isReadOnly ? undefined : sweep(baseline)
    await keeper?.end()
    if (keeper?.blocked.size) tell(networkNotice([...keeper.blocked]))
    if (!swept?.paths.length) return code
    tell(sweepNotice(swept.paths, swept.folder))
    return code || 1
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/**
 * Runs an approved command with no sandbox. What was approved is the command, so it takes no later input, and unless
 * it is known to run the project's code, no program is taken from `workspace`. With `holdOutput`, nothing is printed
 * until it has ended.
 */
export async function runOutside(
  [program = '', ...args]: string[],
  { workspace, runsCode, holdOutput }: { workspace: string; runsCode: boolean; holdOutput: boolean },
): Promise<number> {
  const env = {
    ...process.env,
    ...(!runsCode && { PATH: trustedPath(workspace) }),
    GIT_EDITOR: 'true',
    GIT_PAGER: 'cat',
    PAGER: 'cat',
  }
  const own = Object.entries(env).filter(([name]) => name !== 'CORDON_TOKEN')
  const launch = { program, args, env: Object.fromEntries(own), files: [] }
  if (!holdOutput) return wait(launch, process.cwd(), ['ignore', 'inherit', 'inherit'])
  const chunks: Buffer[] = []
  const code = await wait(launch, process.cwd(), ['ignore', 'pipe', 'pipe'], (chunk) => chunks.push(chunk))
  await new Promise((resolve) => process.stdout.write(Buffer.concat(chunks), resolve))
  return code
}

export function tell(notice: string): void {
  writeSync(2, `\n${notice}\n`)
}

async function wait(launch: Launch, cwd: string, stdio: IOType[], onOutput?: (chunk: Buffer) => void): Promise<number> {
  const child = spawn(launch.program, launch.args, { cwd, env: launch.env, stdio: [...stdio, ...launch.files] })
  for (const file of launch.files) closeSync(file)
  if (onOutput) for (const stream of [child.stdout, child.stderr]) stream?.on('data', onOutput)
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal)
  for (const signal of FORWARDED) process.on(signal, forward)
  const [code, signal] = await once(child, 'close')
  for (const one of FORWARDED) process.off(one, forward)
  return code ?? 128 + constants.signals[signal as NodeJS.Signals]
}
