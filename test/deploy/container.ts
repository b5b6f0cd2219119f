import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Image, NODE_24 } from './image.ts'

const HOST_FOLDERS = ['/usr', '/bin', '/lib', '/lib64', '/etc/passwd', '/etc/group', '/etc/nsswitch.conf', '/etc/ssl']
const PROGRAMS = [NODE_24, process.env.CORDON_TEST_POSTGRES ?? NODE_24].map(dirname)

export interface Mount {
  source: string
  target: string
  isWritable?: boolean
}

export interface Container {
  /** Absent for another's image, for which this machine stands in. */
  image?: Image
  user: string
  workdir?: string
  env: Record<string, string>
  mounts: Mount[]
  tmpfs?: string[]
}

/** A command line that runs `command` with a container's user, variables and mounts, and no other file of the project. */
export function confined({ image, user, workdir, env, mounts, tmpfs = [] }: Container, command: string[]): string[] {
  const path = ['/programs', ...PROGRAMS.map((folder) => `${folder}/bin`), '/usr/bin', '/bin'].join(':')
  const [uid, gid] = user.split(':')
  return [
    ['bwrap', '--unshare-user', '--uid', uid, '--gid', gid, '--cap-drop', 'ALL', '--clearenv', '--dev', '/dev'],
    ['--unshare-pid', '--die-with-parent', '--proc', '/proc'],
    [...HOST_FOLDERS.filter(existsSync), ...PROGRAMS].flatMap((folder) => ['--ro-bind', folder, folder]),
    image ? ['--ro-bind', join(image.root, 'app'), '/app'] : [],
    mounts.flatMap(({ source, target, isWritable }) => [isWritable ? '--bind' : '--ro-bind', source, target]),
    tmpfs.flatMap((target) => ['--tmpfs', target]),
    Object.entries({ PATH: path, ...image?.env, ...env }).flatMap(([name, value]) => ['--setenv', name, value]),
    ['--remount-ro', '/', '--chdir', workdir ?? image?.workdir ?? '/'],
    command,
  ].flat()
}
