import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@cordon/test/processes'
import type { Mount } from './container.ts'

export interface Folder {
  uid: number
  mode: number
}

export const ROOT_FOLDER: Folder = { uid: 0, mode: 0o755 }

/**
 * Named volumes, with Docker's rules for who owns them. Every file of a test really has one owner, so these are kept
 * here, and a container gets a mount that allows only what its user could do.
 */
export class Volumes {
  readonly #root = tempFolder()
  readonly #folders = new Map<string, Folder>()

  path(name: string): string {
    mkdirSync(join(this.#root, name), { recursive: true, mode: 0o700 })
    return join(this.#root, name)
  }

  /**
   * What making a container does, before any starts. A new volume is root's. While it is empty, it takes the owner and
   * mode of any folder that it is mounted on, unless `nocopy` is set. A missing working folder is made first, as root.
   */
  create(service, imageFolders: Record<string, Folder>): void {
    const folders = { [service.working_dir]: ROOT_FOLDER, ...imageFolders }
    for (const { type, source, target, volume } of service.volumes ?? [])
      if (type === 'volume' && folders[target] && !volume?.nocopy && readdirSync(this.path(source)).length === 0)
        this.#folders.set(source, folders[target])
  }

  mount({ type, source, target, read_only }, user: string): Mount {
    if (type === 'bind') return { source, target, isWritable: !read_only }
    const { uid, mode } = this.#folders.get(source) ?? ROOT_FOLDER
    const rights = uid === Number.parseInt(user, 10) ? mode >> 6 : mode
    if (!(rights & 0o4)) return { source: this.#closed(), target }
    return { source: this.path(source), target, isWritable: !read_only && Boolean(rights & 0o2) }
  }

  #closed(): string {
    mkdirSync(join(this.#root, '.closed'), { recursive: true, mode: 0 })
    return join(this.#root, '.closed')
  }
}
