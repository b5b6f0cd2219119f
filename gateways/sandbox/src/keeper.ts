import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, rmSync, watch } from 'node:fs'
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { LIMITS } from '@cordon/protocol/limits'
import { SESSION_FILE, sessionFolders } from './folders.ts'
import { ownProgram } from './programs.ts'
import { type Greeting, onLines, reach } from './session.ts'
import { type Baseline, sweep } from './sweep.ts'

/** Serves the sandbox's proxy port, and reports each host that it refuses. */
type ServeProxy = (listener: Server, onBlocked: (host: string) => void) => Promise<unknown>

const CHECK_EVERY_MS = 1000
/** Runs in the new network, and hands its listening socket out. So no relay has to stay in there. */
const LISTEN = `const s = require('net').createServer().listen(0, '127.0.0.1', () => process.send(0, s, () => process.exit()))`

/**
 * Holds what the commands of one session share: a network of their own with the proxy on it, and a process table. So a
 * server that one command starts can be reached and stopped by the next. It returns once it is ready. When the session
 * ends or lies idle, it ends the process, and with it everything in the sandbox.
 */
export async function keep(run: string, serveProxy: ServeProxy): Promise<void> {
  const { record, socket: path, tmp } = sessionFolders(run)
  const { listener, holder } = await makeNetwork()
  const greeting: Greeting = { holder, proxyPort: (listener.address() as AddressInfo).port }
  const commands = new Set<Socket>()
  const watched = new Set<string>()
  let usedAt = Date.now()
  await serveProxy(listener, (host) => {
    for (const socket of commands) socket.write(`${JSON.stringify(host)}\n`)
  })
  const server = createServer((socket) => {
    let unswept: Baseline | null = null
    commands.add(socket)
    socket.write(`${JSON.stringify(greeting)}\n`)
    onLines<Baseline | null>(socket, (line) => {
      unswept = line
      for (const gitDir of line?.before.gitDirs ?? []) guardGitDir(gitDir, watched)
    })
    socket.once('close', () => {
      commands.delete(socket)
      usedAt = Date.now()
      if (unswept) sweep(unswept)
    })
  })
  if (!(await claim(server, path))) process.exit(0)
  setInterval(() => {
    if (!hasEnded(record, commands.size > 0 ? 0 : Date.now() - usedAt)) return
    for (const leftover of [path, tmp]) rmSync(leftover, { recursive: true, force: true, maxRetries: 3 })
    process.exit(0)
  }, CHECK_EVERY_MS)
}

export function hasEnded(record: string, idleMs: number): boolean {
  return !existsSync(join(record, SESSION_FILE)) || idleMs > LIMITS.sandboxIdleMs
}

async function makeNetwork(): Promise<{ listener: Server; holder?: number }> {
  if (process.platform !== 'linux') {
    const listener = createServer().listen(0, '127.0.0.1')
    await once(listener, 'listening')
    return { listener }
  }
  const options = '--unshare-user --unshare-net --unshare-pid --die-with-parent --dev-bind / / --proc /proc --info-fd 4'
  const script = ['/bin/sh', '-c', '"$0" -e "$1" && read -r _', process.execPath, LISTEN]
  const child = spawn(ownProgram('bwrap'), [...options.split(' '), ...script], {
    env: {},
    stdio: ['pipe', 'ignore', 'pipe', 'ipc', 'pipe'],
  })
  const failure = text(child.stderr as Readable).then((fault) => Promise.reject(new Error(fault)))
  const ready = Promise.all([once(child, 'message'), text(child.stdio[4] as Readable)])
  const [[, listener], info] = await Promise.race([ready, failure])
  child.once('exit', () => process.exit(1))
  return { listener, holder: JSON.parse(info)['child-pid'] }
}

/** Of two keepers that start at once, one gives way. A socket that nobody answers on is left from an earlier one. */
async function claim(server: Server, path: string): Promise<boolean> {
  const listen = (): Promise<boolean> =>
    once(server.listen(path), 'listening').then(
      () => true,
      () => false,
    )
  if (await listen()) return true
  if (await reach(path).catch(() => undefined)) {
    process.stdout.write('\n')
    return false
  }
  rmSync(path, { force: true })
  return listen()
}

/**
 * A `commondir` would send git to other settings and hooks, and a process in the background can write one after the
 * sweep. A main repository never has one.
 */
function guardGitDir(gitDir: string, watched: Set<string>): void {
  const file = join(gitDir, 'commondir')
  if (!gitDir.endsWith('/.git') || watched.has(gitDir) || existsSync(file) || !existsSync(gitDir)) return
  watched.add(gitDir)
  watch(gitDir, (_event, name) => name === 'commondir' && rmSync(file, { recursive: true, force: true })).unref()
}
