import { execFileSync, spawnSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@cordon/test/processes'

const MEGABYTES = 160

/** A folder whose writes can be made to fail. `writers` are the processes that write there. */
export interface SmallDisk {
  folder: string
  fill(writers: number[]): void
  free(writers: number[]): void
  remove(): void
}

const works = (program: string, ...args: string[]): boolean => spawnSync(program, args).status === 0

/** A small file system if one can be mounted, or else a limit on the size of the writers' files. */
export function smallDisk(): SmallDisk | undefined {
  const folder = tempFolder()
  if (works('mount', '-t', 'tmpfs', '-o', `size=${MEGABYTES}m,mode=700`, 'tmpfs', folder)) return mounted(folder)
  if (works('prlimit', '--version')) return limited(folder)
  console.warn('The full-disk stories are SKIPPED: they need the right to mount a tmpfs, or the program prlimit.')
  return undefined
}

function mounted(folder: string): SmallDisk {
  const ballast = join(folder, 'ballast')
  return {
    folder,
    fill(): void {
      try {
        writeFileSync(ballast, Buffer.alloc(MEGABYTES * 1024 * 1024))
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
      }
    },
    free: () => rmSync(ballast),
    remove: () => void execFileSync('umount', ['--lazy', folder]),
  }
}

function limited(folder: string): SmallDisk {
  // Some of them may have ended since.
  const limit = (size: string) => (writers: number[]) => {
    for (const pid of writers) works('prlimit', `--pid=${pid}`, `--fsize=${size}:`)
  }
  return { folder, fill: limit('0'), free: limit('unlimited'), remove(): void {} }
}
