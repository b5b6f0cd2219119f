import { readValues, type Value } from '@cordon/inspect'
import type { Body } from '@cordon/protocol'

/** Where people keep things. Any other rooted word is a system folder that the sandbox shows, or no path at all. */
const PERSONAL = /^(?:~|\/(?:home|Users|root|mnt|media|srv|var|data|Volumes))(?:\/|$)/
const TEMPORARY = /^(?:\/private|\/var)?\/tmp(?:\/|$)/
/** Claude Code keeps its plans, and further checkouts of the project, in the folder of its settings. */
const PLAN = /\/\.claude\/plans\/([\w-]+\.md)$/
const WORK_TREE = /^\.claude\/worktrees\/[^/]+\/(?=.)/

export function isPathLike(word: string): boolean {
  return /^(?:\/|~(?:\/|$)|\.\.(?:\/|$))/.test(word)
}

/** Makes the function that gives a path from the root of the workspace, or of another folder that is the agent's. */
export function innerPaths(body: Body<'PRE_TOOL'>, opened: string[] = []): (path: string) => string | undefined {
  const home = rootOf(body.home)
  const roots = [...(body.hostFolders ?? []), body.workspace ?? body.cwd, ...opened].map(rootOf)
  return (path) => {
    const inner = roots.map((root) => innerPath(path, root, home)).find((found) => found !== undefined)
    return PLAN.exec(path)?.[1] ?? inner?.replace(WORK_TREE, '')
  }
}

/** A guess, for a path outside the workspace. A wrong one costs a needless question or a failed command, and no safety. */
export function isBeyondSandbox(path: string, { home, workspace, cwd }: Body<'PRE_TOOL'>): boolean {
  if (path.startsWith(rootOf(home) ?? '~/') || path === home) return true
  if (TEMPORARY.test(path)) return false
  return PERSONAL.test(path) || path.split('/')[1] === (workspace ?? cwd)?.split('/')[1]
}

export function isLoopback({ host, forbidden }: Value): boolean {
  return forbidden === 'loopback' || (host === 'localhost' && forbidden !== 'scheme')
}

export function holdsHome(folder: string, home = '~'): boolean {
  return folder === '/' || `${home}/`.startsWith(`${folder}/`)
}

/** A folder in canonical form, ending in a slash. */
function rootOf(folder: string | undefined): string | undefined {
  const reading = readValues('path', folder ?? '')
  return reading.readable ? reading.values[0]?.canonical.replace(/\/?$/, '/') : undefined
}

function innerPath(path: string, root: string | undefined, home: string | undefined): string | undefined {
  const whole = path.replace(/\/?$/, '/')
  if (!root || root === '/' || !whole.startsWith(root)) return undefined
  // An agent that was started in the home folder does not get its dot files with it, or a search through them.
  if (home?.startsWith(root) && (home.startsWith(whole) || whole.startsWith(`${home}.`))) return undefined
  return path.slice(root.length) || '.'
}
