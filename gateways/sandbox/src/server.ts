import { existsSync, mkdtempSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { CordonError } from '@cordon/protocol/errors'
import { Descriptors } from './descriptors.ts'
import { isWithin, temporaryBase } from './folders.ts'
import type { Launch } from './launch.ts'
import { placesIn } from './linux.ts'
import { PERSONAL, underSeatbelt } from './macos.ts'
import { findProgram } from './programs.ts'
import { seccompFilter } from './seccomp.ts'

/** The folders that a tool server may use, and whether it has the network. */
export interface ServerSandbox {
  read: string[]
  write: string[]
  network: boolean
}

interface Server {
  /** The path of the program. */
  program: string
  args: string[]
  cwd: string | undefined
  env: Record<string, string>
  /** Paths that exist, to be hidden even if a named folder holds them. */
  hidden: string[]
}

/** What programs need in order to run at all, and to use TLS and DNS. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'],
  ...['alternatives', 'ld.so.cache', 'ssl/certs', 'ssl/openssl.cnf', 'pki/tls/certs', 'pki/ca-trust'].map(inEtc),
  ...['localtime', 'resolv.conf', 'hosts', 'nsswitch.conf'].map(inEtc),
]

function inEtc(name: string): string {
  return `/etc/${name}`
}

/** How to start a tool server with only what `sandbox` names or, without that, with everything but the hidden paths. */
export async function confineServer(sandbox: ServerSandbox | undefined, given: Server): Promise<Launch> {
  const server = { ...given, hidden: given.hidden.map((path) => realpathSync(path)) }
  const named = sandbox && { ...sandbox, read: sandbox.read.map(folderOf), write: sandbox.write.map(folderOf) }
  if (process.platform === 'darwin') return onMac(named, server)
  const bwrap = findProgram('bwrap', process.env.PATH)
  if (!bwrap) {
    const need = sandbox ? 'it asks for a sandbox' : "only a sandbox keeps the fabric's keys from it"
    throw new CordonError(
      'invalid_setting',
      `${need}, but bubblewrap (bwrap) is not on PATH; install it, or set "sandbox": false`,
    )
  }
  const descriptors = new Descriptors()
  const sources = named ? [...named.read, ...named.write] : ['/']
  const options = [
    ...['--unshare-user', '--die-with-parent', '--cap-drop', 'ALL', '--seccomp', descriptors.of(seccompFilter())],
    ...(named ? only(named, server) : ['--dev-bind', '/', '/']),
    ...server.hidden.flatMap((path) => covers(path, sources)),
    ...Object.entries({ ...server.env, ...(named && { HOME: '/tmp' }) }).flatMap((pair) => ['--setenv', ...pair]),
  ]
  // A link keeps its own path where that is in sight, because a virtual environment is found by it.
  const isInSight = sources.some((folder) => isWithin(server.program, folder))
  const argv = [isInSight ? server.program : realpathSync(server.program), ...server.args]
  return {
    program: bwrap,
    args: ['--args', descriptors.ofOptions(options), '--', ...argv],
    env: {},
    files: descriptors.files,
  }
}

function only({ read, write, network }: ServerSandbox, { program, cwd }: Server): string[] {
  const mounts = [
    ...read.map((path) => ['--ro-bind', path] as const),
    ...write.map((path) => ['--bind', path] as const),
  ]
  // Outer folders first, so that a folder named inside another keeps its own rights.
  mounts.sort(([, a], [, b]) => a.length - b.length)
  return [
    ...['--unshare-all', '--new-session', ...(network ? ['--share-net'] : [])],
    ...SYSTEM.flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...['--ro-bind', realpathSync(program), realpathSync(program)],
    ...mounts.flatMap(([option, path]) => [option, realpathSync(path), path]),
    ...['--chdir', cwd ? resolve(cwd) : '/tmp'],
  ]
}

function covers(hidden: string, sources: string[]): string[] {
  const within = sources.filter((source) => isWithin(realpathSync(source), hidden))
  return [...placesIn(sources)(hidden), ...within].flatMap((place) =>
    statSync(place).isDirectory() ? ['--tmpfs', place] : ['--ro-bind', '/dev/null', place],
  )
}

function onMac(named: ServerSandbox | undefined, { program, args, env, hidden }: Server): Promise<Launch> {
  const tmp = named && mkdtempSync(join(temporaryBase(), 'server-'))
  const writable = named && tmp ? [...named.write, tmp, '/dev/null'] : ['/']
  return underSeatbelt(
    [program, ...args],
    { ...env, ...(tmp && { HOME: tmp, TMPDIR: tmp }) },
    {
      needsNetworkRestriction: named?.network === false,
      readConfig: named
        ? { denyOnly: [...PERSONAL, ...hidden], allowWithinDeny: [...named.read, ...writable, realpathSync(program)] }
        : { denyOnly: hidden },
      writeConfig: { allowOnly: writable, denyWithinAllow: hidden },
    },
  )
}

function folderOf(named: string): string {
  const path = resolve(named.replace(/^~(?=$|\/)/, homedir()))
  if (existsSync(path)) return path
  throw new CordonError('invalid_setting', `the sandbox's folder ${path} does not exist`)
}
