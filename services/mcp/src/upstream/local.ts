import { type ChildProcessWithoutNullStreams as Child, spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { CordonError } from '@cordon/protocol'
import type { JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import type { LocalServer } from '../config.ts'
import { LineTransport } from '../wire/lines.ts'
import { failedAnswer } from '../wire/messages.ts'
import { FloodMeter } from './flood.ts'
import { confine, findProgram } from './sandbox.ts'

const EXIT_GRACE_MS = 1000
/** Characters of one process's standard error that reach the gateway's log. */
const LOGGED_LENGTH = 64 * 1024

export interface LocalOptions {
  /** The fabric's own folders, which no sandbox may show. */
  hidden: readonly string[]
  log: (line: string) => void
}

/** Starts a server with a minimal environment, in its sandbox if it has one. */
export async function startLocal(entry: LocalServer, { hidden, log }: LocalOptions): Promise<Transport> {
  const child = spawnServer(entry, hidden)
  await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw new CordonError('unavailable', `cannot run ${entry.command} (${code})`)
  })
  let room = LOGGED_LENGTH
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (room > 0) for (const line of text.slice(0, room).split(/\r?\n/).filter(Boolean)) log(line)
    room -= text.length
  })
  return new ChildTransport(child)
}

function spawnServer({ command, args, cwd, sandbox, ...entry }: LocalServer, hidden: readonly string[]): Child {
  const env = { ...getDefaultEnvironment(), ...entry.env }
  // A group of its own, so that what a wrapper such as npx starts is ended with it.
  const detached = process.platform !== 'win32'
  if (!sandbox) return spawn(command, args, { cwd, env, detached })

  const [bwrap, program] = [findProgram('bwrap', process.env.PATH), findProgram(command, env.PATH, cwd)]
  if (!bwrap) throw new CordonError('invalid_setting', 'it asks for a sandbox, but bubblewrap (bwrap) is not on PATH')
  if (!program) throw new CordonError('unavailable', `cannot run ${command} (ENOENT)`)
  const { options, path } = confine(sandbox, { program, cwd, env, hidden })
  // The options hold the server's variables, so they go through a pipe: neither `ps` nor bubblewrap's loader sees them.
  const child = spawn(bwrap, ['--args', '3', '--', path, ...args], {
    env: {},
    detached,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  })
  const pipe = child.stdio[3] as Writable
  pipe.on('error', () => child.kill()).end(options.map((option) => `${option}\0`).join(''))
  return child as Child
}

class ChildTransport extends LineTransport {
  readonly #child: Child
  readonly #exit: Promise<unknown>
  readonly #meter = new FloodMeter()
  #ending: Promise<void> | undefined

  constructor(child: Child) {
    super(child.stdout, child.stdin)
    this.#child = child
    this.#exit = new Promise((resolve) => child.once('exit', resolve))
    // A process that it started may keep its output open.
    void this.#exit.then(() => sleep(EXIT_GRACE_MS, undefined, { ref: false })).then(() => this.close())
  }

  override send(message: JSONRPCMessage): Promise<void> {
    this.#meter.sent()
    return super.send(message)
  }

  protected override deliver(message: JSONRPCMessage): void {
    if (this.#admit()) super.deliver(message)
  }

  /** Many servers print other things on standard output, so only a broken answer is anybody's error. */
  protected override unreadable(fault: CordonError, id: RequestId | undefined): void {
    if (this.#admit() && id !== undefined) super.deliver(failedAnswer(id, fault.message))
  }

  #admit(): boolean {
    const flood = this.#meter.received()
    if (!flood) return true
    this.onerror?.(flood)
    void this.close()
    return false
  }

  override async close(): Promise<void> {
    this.#ending ??= this.#end()
    await super.close()
    await this.#ending
  }

  async #end(): Promise<void> {
    this.#child.stdin.end()
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await Promise.race([this.#exit, sleep(EXIT_GRACE_MS, undefined, { ref: false })])
      this.#signal(signal)
    }
    this.#child.stderr.destroy()
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      process.kill(-(this.#child.pid as number), signal)
    } catch {
      // The group has gone, or this system has none.
      this.#child.kill(signal)
    }
  }
}
