import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readFile, statfs, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { CordonError } from '@cordon/protocol'
import { type Fabric, keysFolder, natsServerConfig, type Running, type Settings } from '@cordon/runtime'
import { isListening } from '../fabric/ports.ts'
import { obtainNats } from './obtain.ts'
import { tether } from './tether.ts'

const ANY_PORT = -1
const PREDECESSOR_WAIT_MS = 5000
const DISK_FULL = /no space left on device|JetStream out of .*resources/i
const ROOM_BYTES = 16 * 1024 * 1024
const ROOM_CHECK_MS = 1000

/** Runs a NATS server for this process alone, and starts it again on the same port if it ends. */
export async function superviseNats(settings: Settings, log: Fabric['log']): Promise<Running & { url: string }> {
  const program = await obtainNats(settings.natsServer)
  const folder = join(settings.data, 'nats')
  const [config, portFile] = [join(folder, 'server.conf'), join(folder, 'port')]
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await awaitPredecessor(portFile)
  const jetstream = { store_dir: folder }
  await writeFile(config, natsConfigText({ ...natsServerConfig(keysFolder(settings)), host: settings.host, jetstream }))

  let server = await launch(program, config, await portFor(settings), log)
  const { port } = server
  await writeFile(portFile, String(port))
  let isStopping = false
  const supervise = async (): Promise<void> => {
    await server.ended
    while (!isStopping) {
      log.error('the NATS server has ended, and is being started again')
      await setTimeout(500)
      server = await launch(program, config, port, log).catch(() => server)
      if (isStopping) server.child.kill()
      await server.ended
    }
  }
  const supervising = supervise()
  return {
    url: `nats://${settings.host.includes(':') ? `[${settings.host}]` : settings.host}:${port}`,
    stop(): Promise<void> {
      isStopping = true
      server.child.kill()
      return supervising
    },
  }
}

/** The address of the server that `cordon up` runs for this data folder, if it is running. */
export async function ownNatsUrl({ data }: Settings): Promise<string | undefined> {
  const port = await livePort(join(data, 'nats', 'port'))
  return port ? `nats://127.0.0.1:${port}` : undefined
}

export function natsConfigText(config: object): string {
  return `${JSON.stringify(config, null, 2)}\n`
}

async function portFor({ natsPort, port }: Settings): Promise<number> {
  if (natsPort !== undefined) return natsPort || ANY_PORT
  return port === 0 || port === 65_535 || (await isListening(port + 1)) ? ANY_PORT : port + 1
}

/** The server of an owner that was killed takes a moment to let go of the store. */
async function awaitPredecessor(portFile: string): Promise<void> {
  for (let waited = 0; waited < PREDECESSOR_WAIT_MS && (await livePort(portFile)); waited += 50) await setTimeout(50)
}

async function livePort(portFile: string): Promise<number | undefined> {
  const port = Number(await readFile(portFile, 'utf8').catch(() => 0))
  return port && (await isListening(port)) ? port : undefined
}

interface Server {
  child: ChildProcess
  port: number
  ended: Promise<unknown>
}

/** After a failed write JetStream stores nothing more until the server is started again. */
async function endOnceThereIsRoom(child: ChildProcess, folder: string, log: Fabric['log']): Promise<void> {
  log.error('the disk is full; events wait in the ledger until there is room')
  while (child.exitCode === null && child.signalCode === null) {
    await setTimeout(ROOM_CHECK_MS, undefined, { ref: false })
    const disk = await statfs(folder).catch(() => undefined)
    if (disk && disk.bavail * disk.bsize >= ROOM_BYTES) return void child.kill()
  }
}

function launch(program: string, config: string, wanted: number, log: Fabric['log']): Promise<Server> {
  // In a group of its own, so that Ctrl-C leaves it running until the services have drained.
  const child = tether(
    spawn(program, ['-c', config, `--port=${wanted}`], { stdio: ['ignore', 'ignore', 'pipe'], detached: true }),
  )
  const ended = once(child, 'close').catch(() => {})
  return new Promise((resolve, reject) => {
    let [port, last] = [0, '']
    let isFull = false
    createInterface({ input: child.stderr }).on('line', (line) => {
      last = line
      if (!isFull && DISK_FULL.test(line)) {
        isFull = true
        void endOnceThereIsRoom(child, dirname(config), log)
      }
      port ||= Number(/Listening for client connections on .*:(\d+)/.exec(line)?.[1] ?? 0)
      if (line.includes('Server is ready')) resolve({ child, port, ended })
      else log.debug({ line }, 'nats-server')
    })
    void ended.then(() => reject(new CordonError('unavailable', `nats-server did not start: ${last}`)))
  })
}
