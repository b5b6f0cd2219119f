import { execFile } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Part, tempFolder } from '@cordon/test/processes'
import { vi } from 'vitest'
import { obtainNats } from '../../packages/cli/src/nats/obtain.ts'
import { composeConfig } from './compose.ts'
import { confined } from './container.ts'
import type { Image } from './image.ts'
import { Volumes } from './volumes.ts'

/** The folders of others' images that volumes are mounted on, as their Dockerfiles make them. */
const BASE_FOLDERS = {
  postgres: { '/var/lib/postgresql': { uid: 999, mode: 0o1777 } },
  nats: { '/var/tmp': { uid: 0, mode: 0o1777 } },
}
/** What the Postgres image does on first start, before it runs the command. */
const POSTGRES_ENTRYPOINT = `export PGDATA=/var/lib/postgresql/18/docker
  if [ ! -d $PGDATA ]; then
    initdb -U postgres -E UTF8 --pwfile "$POSTGRES_PASSWORD_FILE" --no-sync >/dev/null
    echo "create database $POSTGRES_DB" | postgres --single postgres >/dev/null
  fi
  exec "$@" --unix_socket_directories=/var/run/postgresql`

export type Topology = Awaited<ReturnType<typeof openTopology>>

/**
 * Runs a compose project as plain processes. Each has its container's command, variables, user and mounts, and sees no
 * other file of the project. In place of a network, each has a loopback address, which stands in for any that it binds.
 */
export async function openTopology(image: Image, overrides: string[], variables: Record<string, string>) {
  const { services } = composeConfig(overrides, variables)
  const [volumes, subnet] = [new Volumes(), `127.${randomInt(1, 255)}.${randomInt(1, 255)}`]
  const containers = Object.entries(services)
    .flatMap(([name, service]) => Array.from({ length: service.deploy?.replicas ?? 1 }, () => ({ name, service })))
    .map((container, index) => ({ ...container, address: `${subnet}.${index + 1}`, part: undefined }))
  const hosts = join(tempFolder(), 'hosts')
  writeFileSync(
    hosts,
    ['127.0.0.1 localhost', ...containers.map(({ name, address }) => `${address} ${name}`), ''].join('\n'),
  )
  const nats = await obtainNats(process.env.CORDON_NATS_SERVER)
  const named = (name) => containers.filter((container) => container.name === name)
  const imageOf = (service) => service.image.split(':')[0]

  const created = new Set()
  /** Compose makes every container, each after those that it depends on, before it starts the first. */
  function create(name: string): void {
    if (created.has(name)) return
    created.add(name)
    for (const other of Object.keys(services[name].depends_on ?? {})) create(other)
    volumes.create(services[name], BASE_FOLDERS[imageOf(services[name])] ?? image.folders)
  }

  function inside({ name, service, address }, command: string[]): string[] {
    // The proxy trusts callers if it is told to listen on loopback, so it gets its address by name.
    const own = (text) =>
      text.replace('--host=0.0.0.0', `--host=${name}`).replace(/0\.0\.0\.0|127\.0\.0\.1(?!$)|^127\.0\.0\.1$/g, address)
    const env = Object.entries(service.environment ?? {}).filter(([, value]) => value !== null)
    const container = {
      image: imageOf(service) === 'cordon-fabric' ? image : undefined,
      user: service.user,
      workdir: service.working_dir,
      env: Object.fromEntries(env.map(([name, value]) => [name, own(value)])),
      mounts: [
        { source: hosts, target: '/etc/hosts' },
        { source: nats, target: '/programs/nats-server' },
        ...service.volumes.map((mount) => volumes.mount(mount, service.user)),
      ],
      tmpfs: service.tmpfs?.map((mount) => mount.split(':')[0]),
    }
    return confined(container, command.map(own))
  }

  function exec(container, command: string[], input: Buffer | string = '') {
    const [program, ...args] = inside(container, command)
    return new Promise((resolve) => {
      const child = execFile(program, args, { encoding: 'buffer', maxBuffer: 1 << 28 }, (error, bytes, stderr) =>
        resolve({ code: error?.code ?? 0, bytes, stdout: bytes.toString().trim(), stderr: stderr.toString() }),
      )
      child.stdin.on('error', () => {}).end(input)
    })
  }

  /** As `docker compose run`. */
  const run = (name: string, args: string[], input?: Buffer) => {
    create(name)
    return exec(named(name)[0], [...image.entrypoint, ...args], input)
  }

  async function start(container): Promise<void> {
    const { name, service } = container
    if (!service.restart) {
      const { code, stderr } = await run(name, service.command)
      if (code !== 0) throw new Error(`${name} failed: ${stderr}`)
      return
    }
    const entrypoint = {
      'cordon-fabric': image.entrypoint,
      postgres: ['sh', '-ec', POSTGRES_ENTRYPOINT, 'sh'],
      nats: [],
    }
    const command = inside(container, [...entrypoint[imageOf(service)], ...service.command])
    container.part ??= new Part(command, /"msg":"ready"|ready to accept connections|Server is ready|proxy listens/)
    await container.part.start(3)
    const checkHealth = async () => {
      const { code, stderr } = await exec(container, service.healthcheck.test.slice(1))
      if (code !== 0) throw new Error(`${name} is not healthy: ${stderr}\n${container.part.output}`)
    }
    await vi.waitFor(checkHealth, { timeout: 120_000, interval: 300 })
  }

  const started = new Map()
  /** As `docker compose up --wait`. */
  async function up(names = Object.keys(services).filter((name) => !services[name].profiles)): Promise<void> {
    for (const name of names) create(name)
    const startAll = async (name) => {
      await up(Object.keys(services[name].depends_on ?? {}))
      await Promise.all(named(name).map(start))
    }
    for (const name of names) if (!started.has(name)) started.set(name, Promise.resolve(name).then(startAll))
    await Promise.all(names.map((name) => started.get(name)))
  }

  return {
    up,
    run,
    start: (name: string, replica = 0) => start(named(name)[replica]),
    kill: (name: string, replica = 0) => named(name)[replica].part.kill(),
    exec: (name: string, command: string[]) => exec(named(name)[0], command),
    address: (name: string, replica = 0) => named(name)[replica].address,
    volume: (name: string) => volumes.path(name),
    logs: (name?: string) => (name ? named(name) : containers).map(({ part }) => part?.output ?? '').join('\n'),
    stop: () => Promise.all(containers.map(({ part }) => part?.kill())),
  }
}
