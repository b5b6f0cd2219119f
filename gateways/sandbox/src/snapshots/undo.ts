import { mkdirSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { CordonError } from '@cordon/protocol/errors'
import { repositoryOf } from '../git.ts'
import { lacksObjects, makeFolders, restoreHistory } from './history.ts'
import { listSnapshots, type Snapshot, Store } from './store.ts'
import { ignoreOptions, pathOf, presentParts, take } from './take.ts'

export interface Undone {
  restored: Snapshot
  /** The project as it was just before. */
  saved: Snapshot
}

/** Puts a project back as a snapshot has it: by default, the latest that differs from the present. */
export function undo(workspace: string, id?: number): Undone {
  const snapshots = listSnapshots(workspace)
  if (snapshots.length === 0) throw new CordonError('not_found', `there is no snapshot of ${workspace}`)
  mkdirSync(workspace, { recursive: true })
  const store = new Store(workspace)
  return store.locked(() => {
    const restored = id === undefined ? latestOther(store, snapshots) : snapshots.find((one) => one.id === id)
    if (!restored)
      throw new CordonError(
        'not_found',
        id === undefined ? 'no earlier snapshot differs from the project' : `there is no snapshot ${id}`,
      )
    const { snapshot: saved } = take(store, restored.id)
    for (const part of Object.keys(restored.parts)) restorePart(store, part, restored, saved)
    return { restored, saved }
  })
}

function latestOther(store: Store, snapshots: Snapshot[]): Snapshot | undefined {
  const present = presentParts(store)
  const differs = ({ id, parts }: Snapshot): boolean =>
    Object.entries(parts).some(([part, { tree, history }]) => {
      if (tree !== present[part]?.tree) return true
      const gitDir = repositoryOf(join(store.workspace, part))?.commonDir ?? ''
      return (
        history && (history.refs !== present[part].history?.refs || lacksObjects(store.historyOf(id, part), gitDir))
      )
    })
  // Straight after an undo, another goes further back.
  const reached = snapshots.find(({ id }) => id === snapshots.at(-1)?.restored)
  const limit = reached && !differs(reached) ? reached.id : Number.POSITIVE_INFINITY
  return snapshots.findLast((one) => one.id < limit && one.restored === undefined && differs(one))
}

function restorePart(store: Store, part: string, { id, parts }: Snapshot, present: Snapshot): void {
  const { tree = '', history } = parts[part] ?? {}
  const root = join(store.workspace, part)
  if (part !== '.') makeFolders(store.workspace, part)
  if (history) {
    if (!repositoryOf(root) || (part !== '.' && repositoryOf(root)?.top !== root)) makeFolders(root, '.git')
    const repository = repositoryOf(root)
    if (repository) restoreHistory(store.historyOf(id, part), repository)
  }
  const now = present.parts[part]?.tree
  const added = now ? store.git(part, ['diff-tree', '-r', '-z', '--name-only', '--diff-filter=A', tree, now]) : []
  rmSync(`${store.indexOf(part)}.saved`, { force: true })
  store.git(part, ['update-index', '--force-remove', '-z', '--stdin'], added)
  store.git(part, ['read-tree', '--reset', '-u', tree])
  // A file that was ignored then is not new, even if its ignore list has been deleted since.
  const unignored = new Set(store.git(part, ['ls-files', '-z', '--others', ...ignoreOptions(root)]))
  for (const name of added.filter((one) => unignored.has(one))) remove(root, name)
}

function remove(root: string, name: string): void {
  rmSync(pathOf(root, name))
  try {
    for (let folder = dirname(name); folder !== '.'; folder = dirname(folder)) rmdirSync(pathOf(root, folder))
  } catch {
    // It holds other files.
  }
}
