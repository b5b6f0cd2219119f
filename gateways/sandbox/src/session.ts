import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { CordonError } from '@cordon/protocol/errors'
import { sessionFolders } from './folders.ts'
import type { Baseline } from './sweep.ts'

/** What a keeper says first. */
export interface Greeting {
  holder?: number
  proxyPort: number
}

/** One command's line to the keeper of its session. */
export interface Attachment extends Greeting {
  /** The hosts that the proxy has refused meanwhile. */
  blocked: Set<string>
  /** The keeper sweeps if this process is killed before it can. */
  begin(baseline: Baseline): void
  end(): Promise<void>
}

/** Reaches the session's keeper, and starts it with the command `keeper` if there is none. */
export async function attach(run: string, keeper: string[]): Promise<Attachment> {
  const { socket: path } = sessionFolders(run)
  const socket = await reach(path).catch(() => start(keeper).then(() => reach(path)))
  const blocked = new Set<string>()
  const greeting = await new Promise<Greeting>((resolve, reject) => {
    onLines<Greeting | string>(socket, (line) => (typeof line === 'string' ? blocked.add(line) : resolve(line)))
    socket.once('close', () => reject(new CordonError('unavailable', "the sandbox's keeper has stopped")))
  })
  return {
    ...greeting,
    blocked,
    begin: (baseline: Baseline): void => void socket.write(`${JSON.stringify(baseline)}\n`),
    async end(): Promise<void> {
      if (!socket.destroyed) await new Promise((resolve) => socket.end('null\n').once('close', resolve))
    },
  }
}

export function onLines<Line>(socket: Socket, hear: (line: Line) => void): void {
  let rest = ''
  socket.on('error', () => socket.destroy())
  socket.setEncoding('utf8').on('data', (text: string) => {
    const lines = (rest + text).split('\n')
    rest = lines.pop() ?? ''
    for (const line of lines) hear(JSON.parse(line))
  })
}

export async function reach(path: string): Promise<Socket> {
  const socket = connect(path)
  await once(socket, 'connect')
  return socket
}

/** A keeper says one line: why it cannot start, or nothing. */
async function start([program = '', ...args]: string[]): Promise<void> {
  const child = spawn(program, args, { cwd: '/', detached: true, stdio: ['ignore', 'pipe', 'ignore'] })
  const [said] = await Promise.race([once(child.stdout, 'data'), once(child, 'close').then(() => ['it ended'])])
  child.stdout.destroy()
  child.unref()
  const fault = String(said).trim()
  if (fault) throw new CordonError('unavailable', `the sandbox did not start: ${fault}; run \`cordon doctor\``)
}
