import { lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import type { HookInput } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'
import type { Fields, Host } from './host.ts'

type Place = Pick<HookInput<'PRE_TOOL'>, 'cwd' | 'workspace' | 'home' | 'links'>

/** Arguments that may name files. The others hold a file's content or prose. */
const NAMING = /path$|^(command|include)$/
const MAX_HOPS = 40

/** What only this machine knows of a call: its folders, and which of the paths in it are symbolic links. */
export function placeOf(host: Host, event: Fields, args: Fields): Place {
  if (typeof event.cwd !== 'string') return {}
  const { cwd } = event
  const workspace = (host.projectVariable && process.env[host.projectVariable]) || cwd
  const realWorkspace = follow(workspace)
  const links: Record<string, string> = {}
  for (const word of wordsOf(args)) {
    const path = resolve(cwd, word)
    // The system follows a link before it takes the `..` after it.
    const real = follow(isAbsolute(word) ? word : `${cwd}/${word}`)
    // A link on the way to the workspace, such as /tmp on macOS, does not lead out of it.
    const target = `${real}/`.startsWith(`${realWorkspace}/`) ? join(workspace, real.slice(realWorkspace.length)) : real
    if (target !== path) links[path] = target
  }
  return { cwd, workspace, home: process.env.HOME, links: Object.keys(links).length > 0 ? links : undefined }
}

function wordsOf(args: Fields): Set<string> {
  const texts = Object.entries(args)
    .flatMap(([name, value]) => (NAMING.test(name) ? value : []))
    .filter((value) => typeof value === 'string')
  if (texts.join().length > LIMITS.namingLength)
    throw new CordonError('too_large', `a call's command and paths may have ${LIMITS.namingLength} characters`)
  const words = texts.flatMap((text) => [text, ...text.split(/[\s'"=<>|;&()]+/)])
  return new Set(words.filter((word) => word && word.length < 4096 && !/[\0\n]/.test(word)))
}

/** The real path, also of a file that does not exist yet or of a link to one. */
function follow(path: string, hops = 0): string {
  try {
    const entry = lstatSync(path, { throwIfNoEntry: false })
    if (!entry) return join(follow(dirname(path), hops), basename(path))
    if (!entry.isSymbolicLink() || hops === MAX_HOPS) return realpathSync.native(path)
    return follow(resolve(follow(dirname(path), hops), readlinkSync(path)), hops + 1)
  } catch {
    return path
  }
}
