import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, resolve, sep } from 'node:path'
import { CordonError } from '@cordon/protocol'
import type { Sandbox } from '../config.ts'

/** What programs need in order to run at all, and to use TLS and DNS. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'],
  ...['alternatives', 'ld.so.cache', 'ssl/certs', 'ssl/openssl.cnf', 'pki/tls/certs', 'pki/ca-trust'].map(inEtc),
  ...['localtime', 'resolv.conf', 'hosts', 'nsswitch.conf'].map(inEtc),
]

function inEtc(name: string): string {
  return `/etc/${name}`
}

interface Confined {
  /** The path of the program. */
  program: string
  cwd: string | undefined
  env: Record<string, string>
  /** Folders to hide even if a named folder holds them. */
  hidden: readonly string[]
}

/** The path of a program, looked up as a shell would. */
export function findProgram(command: string, path = '', cwd = '.'): string | undefined {
  const candidates = command.includes(sep) ? [cwd] : path.split(delimiter).filter(Boolean)
  return candidates.map((folder) => resolve(folder, command)).find(isExecutable)
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** How bubblewrap runs a program with the system's programs and the named folders, and nothing else. */
export function confine(
  { read, write, network }: Sandbox,
  { program, cwd, env, hidden }: Confined,
): { options: string[]; path: string } {
  const mounts = [...read.map((path) => mount('--ro-bind', path)), ...write.map((path) => mount('--bind', path))]
  // Outer folders first, so that a folder named inside another keeps its own rights.
  mounts.sort((a, b) => a.path.length - b.path.length)
  const covers = hidden.filter(existsSync).flatMap((folder) => mounts.flatMap((outer) => placeIn(outer, folder)))
  const options = [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...(network ? ['--share-net'] : []),
    ...SYSTEM.flatMap((path) => ['--ro-bind-try', path, path]),
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    ...['--ro-bind', realpathSync(program), realpathSync(program)],
    ...mounts.flatMap(({ option, real, path }) => [option, real, path]),
    ...covers.flatMap((path) => ['--tmpfs', path]),
    ...['--chdir', cwd ? resolve(cwd) : '/tmp'],
    ...Object.entries({ ...env, HOME: '/tmp' }).flatMap(([name, value]) => ['--setenv', name, value]),
  ]
  // A link keeps its own path where that is in sight, because a virtual environment is found by it.
  const isInSight = mounts.some(({ path }) => program.startsWith(`${path}/`))
  return { options, path: isInSight ? program : realpathSync(program) }
}

interface Mount {
  option: string
  path: string
  real: string
}

function mount(option: string, named: string): Mount {
  const path = resolve(named.replace(/^~(?=$|\/)/, homedir()))
  if (!existsSync(path)) throw new CordonError('invalid_setting', `the sandbox's folder ${path} does not exist`)
  return { option, path, real: realpathSync(path) }
}

/** Where a mount would show `folder`, or a part of it. */
function placeIn({ path, real }: Mount, folder: string): string[] {
  const [outer, inner] = [`${real.replace(/\/$/, '')}/`, `${realpathSync(folder)}/`]
  if (outer.startsWith(inner)) return [path]
  return inner.startsWith(outer) ? [resolve(path, inner.slice(outer.length))] : []
}
