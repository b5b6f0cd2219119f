import { execFile } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Part, tempFolder } from '@cordon/test/processes'
import { vi } from 'vitest'
import { obtainNats } from '../../packages/cli/src/nats/obtain.ts'
import { composeConfig } from './compose.ts'
import { type Image, NODE_24 } from './image.ts'

const HOST_FOLDERS = ['/usr', '/bin', '/lib', '/lib64', '/etc/passwd', '/etc/group', '/etc/nsswitch.conf', '/etc/ssl']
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
  const [volumes, subnet] = [tempFolder(), `127.${randomInt(1, 255)}.${randomInt(1, 255)}`]
  const containers = Object.entries(services)
    .flatMap(([name, service]) => Array.from({ length: service.deploy?.replicas ?? 1 }, () => ({ name, service })))
    .map((container, index) => ({ ...container, address: `${subnet}.${index + 1}`, part: undefined }))
  const hosts = join(volumes, 'hosts')
  writeFileSync(hosts, containers.map(({ name, address }) => `${address} ${name}\n`).join(''))
  const programs = [dirname(NODE_24), dirname(process.env.CORDON_TEST_POSTGRES)]
  const nats = await obtainNats(process.env.CORDON_NATS_SERVER)
  const named = (name) => containers.filter((container) => container.name === name)

  const sourceOf = ({ type, source }) => {
    if (type === 'bind') return source
    mkdirSync(join(volumes, source), { recursive: true, mode: 0o700 })
    return join(volumes, source)
  }

  function inside({ service, address }, command: string[]): string[] {
    const own = (text) => text.replace(/0\.0\.0\.0|127\.0\.0\.1(?!$)|^127\.0\.0\.1$/g, address)
    const isOurs = service.image.startsWith('cordon')
    const path = ['/programs', ...programs.map((folder) => `${folder}/bin`), '/usr/bin', '/bin'].join(':')
    const env = Object.entries({ PATH: path, ...(isOurs && image.env), ...service.environment })
    const [uid, gid] = service.user.split(':')
    return [
      ['bwrap', '--unshare-user', '--uid', uid, '--gid', gid, '--cap-drop', 'ALL', '--clearenv', '--dev', '/dev'],
      ['--unshare-pid', '--die-with-parent', '--proc', '/proc'],
      [...HOST_FOLDERS.filter(existsSync), ...programs].flatMap((folder) => ['--ro-bind', folder, folder]),
      ['--ro-bind', hosts, '/etc/hosts', '--ro-bind', nats, '/programs/nats-server'],
      isOurs
        ? ['--ro-bind', join(image.root, 'app'), '/app', '--ro-bind', join(image.root, 'secrets'), '/secrets']
        : [],
      service.volumes.flatMap((mount) => [mount.read_only ? '--ro-bind' : '--bind', sourceOf(mount), mount.target]),
      (service.tmpfs ?? []).flatMap((mount) => ['--tmpfs', mount.split(':')[0]]),
      env.flatMap(([name, value]) => (value === null ? [] : ['--setenv', name, own(value)])),
      ['--remount-ro', '/', '--chdir', service.working_dir ?? (isOurs ? '/app' : '/')],
      command.map(own),
    ].flat()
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
  const run = (name: string, args: string[], input?: Buffer) =>
    exec(named(name)[0], [...image.entrypoint, ...args], input)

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
    const command = inside(container, [...entrypoint[service.image.split(':')[0]], ...service.command])
    container.part ??= new Part(command, /"msg":"ready"|ready to accept connections|Server is ready/)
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
    volume: (name: string) => join(volumes, name),
    logs: (name?: string) => (name ? named(name) : containers).map(({ part }) => part?.output ?? '').join('\n'),
    stop: () => Promise.all(containers.map(({ part }) => part?.kill())),
  }
}
