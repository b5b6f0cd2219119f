import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { tether } from '../../packages/cli/src/nats/tether.ts'

export const BIN = resolve('bin/cordon.js')
const START_MS = 150_000

export type Env = Record<string, string | undefined>

export function tempFolder(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(process.env.CORDON_TEST_ROOT ?? tmpdir(), 'cordon-'))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

/** From below the range that the system hands out by itself, so that it is still free after a restart. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000)
  const server = createServer().listen(port, '127.0.0.1')
  if (!(await once(server, 'listening').catch(() => false))) return freePort()
  await once(server.close(), 'close')
  return port
}

/** The environment of a child: nothing in it points at the developer's own fabric, servers or home for Cordon. */
export function childEnv(env: Env = {}): Env {
  const isOwn = (name: string): boolean => /^(CORDON_(?!NATS_SERVER$)|NATS_URL|DATABASE_URL)/.test(name)
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name)))
  return { ...inherited, CORDON_HOME: env.CORDON_HOME ?? tempFolder(), ...env }
}

export interface CliResult {
  code: number | null
  stdout: string
  stderr: string
}

export interface CliOptions {
  env?: Env
  input?: string | Uint8Array
  cwd?: string
}

export async function runCli(args: string[], { env, input, cwd }: CliOptions = {}): Promise<CliResult> {
  const child = tether(spawn(process.execPath, [BIN, ...args], { env: childEnv(env), cwd }))
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  child.stdin.on('error', () => {}).end(input)
  const [code] = await once(child, 'close')
  return { code, ...output }
}

/** A server that a test can end and start again. It never outlives the test's process. */
export class Part {
  output = ''
  #child: ChildProcess | undefined
  #command: string[]
  #ready: RegExp
  #options: SpawnOptions & { stopSignal?: NodeJS.Signals }

  constructor(command: string[], ready: RegExp, options: SpawnOptions & { stopSignal?: NodeJS.Signals } = {}) {
    this.#command = command
    this.#ready = ready
    this.#options = options
  }

  get pid(): number | undefined {
    return this.#child?.pid
  }

  /** Null while it runs, and if a signal ended it. */
  get exitCode(): number | null {
    return this.#child?.exitCode ?? null
  }

  /** Tries a few times, since what a killed server held takes a moment to come free. */
  async start(tries = this.#child ? 10 : 1): Promise<void> {
    const [program, ...args] = this.#command as [string, ...string[]]
    const from = this.output.length
    const child = spawn(program, args, { ...this.#options, stdio: ['ignore', 'pipe', 'pipe'] })
    this.#child = tether(child, this.#options.stopSignal?.slice(3) ?? 'KILL')
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output += text
      })
    }
    for (const deadline = Date.now() + START_MS; !this.#ready.test(this.output.slice(from)); await setTimeout(20)) {
      if (child.exitCode !== null && tries > 1) return setTimeout(500).then(() => this.start(tries - 1))
      if (child.exitCode !== null || Date.now() > deadline)
        throw new Error(`${this.#command.join(' ')} did not start:\n${this.output.slice(from)}`)
    }
  }

  kill(): Promise<void> {
    return this.stop('SIGKILL')
  }

  async stop(signal = this.#options.stopSignal ?? 'SIGTERM'): Promise<void> {
    const child = this.#child
    if (!child || child.exitCode !== null || child.signalCode !== null) return
    child.kill(signal)
    child.kill('SIGCONT')
    await once(child, 'exit')
  }
}
