import { findLinks, type PathContext, readValues, type Value } from '@cordon/inspect'
import { type Body, CordonError, LIMITS } from '@cordon/protocol'
import type { Argument, TracedValue } from '../call/call.ts'
import { withTargets } from '../call/symlinks.ts'
import { trace } from '../call/trace.ts'
import type { ArgumentContract, Contract } from '../policy/contract.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { type ArgumentAction, actionsOf } from './actions.ts'

/** A file that a call may touch. */
export interface Touch {
  argument: string
  does: ArgumentAction['does']
  value: TracedValue
  /** Its path from the workspace's root, if it lies inside. */
  inner: string | undefined
}

/** What a coding agent's call does, with its paths resolved. */
export interface Work {
  actions: ArgumentAction[]
  touches: Touch[]
  /** Its files and URLs, as the checks of every call see them. */
  arguments: Argument[]
}

const MAX_FOLDERS = 8
const FILE: ArgumentContract = { role: 'free', kind: 'path' }
const PAGE: ArgumentContract = { role: 'destination', kind: 'url', from: ['user', 'known', 'record'] }

export function readWork(body: Body<'PRE_TOOL'>, contract: Contract, state: RunState, context: Context): Work {
  const actions = actionsOf(contract, body.args, context.policy)
  if (actions.length > LIMITS.commandActions)
    throw new CordonError('too_large', `a call may do ${LIMITS.commandActions} things`)
  const work: Work = { actions, touches: [], arguments: [] }
  const { cwd, home } = body
  const root = rootOf(body.workspace ?? cwd)
  const locate = (action: ArgumentAction & { text: string }, from: (string | undefined)[]): Value[] =>
    from.flatMap((cwd) => read('path', action, work, { cwd, home }))
  const touch = (action: ArgumentAction, values: Value[]): void => {
    for (const found of withTargets(values, body.links)) {
      const value = trace(found, 'free', state, context, { cwd, home })
      const inner = innerPath(value.canonical, root, rootOf(home))
      work.touches.push({ argument: action.argument, does: action.does, value, inner })
      work.arguments.push(argumentOf(action, FILE, value))
    }
  }
  // A `cd` may fail, or hold only in a subshell, so each path is judged from every folder that the line may be in.
  const folders = new Set([cwd])
  for (const action of [...actions]) {
    if (action.does !== 'folder') continue
    const targets = locate(action, [...folders])
    touch(action, targets)
    for (const { canonical } of targets) folders.add(canonical)
    if (folders.size <= MAX_FOLDERS) continue
    actions.push(unreadable(action, 'it changes its folder too often to follow'))
    break
  }
  for (const action of [...actions]) {
    if (action.does === 'read' || action.does === 'sweep' || action.does === 'write')
      touch(action, locate(action, [...folders]))
    if (action.does === 'url' || action.does === 'links')
      for (const url of action.does === 'url' ? read('url', action, work) : linksOf(action, work))
        work.arguments.push(argumentOf(action, PAGE, trace(url, 'destination', state, context, {})))
  }
  return work
}

/** The arguments with files and URLs in place of the text that names them. `withinWorkspace` judges the others. */
export function withWork(given: Argument[], contract: Contract | undefined, work: Work | undefined): Argument[] {
  if (!work) return given
  const rest = given.filter(({ path }) => !['read', 'search', 'write'].includes(contract?.uses?.[path] ?? ''))
  return [...rest.map((one): Argument => (one.role ? one : { ...one, role: 'free', values: [] })), ...work.arguments]
}

function read(kind: string, action: ArgumentAction & { text: string }, work: Work, paths?: PathContext): Value[] {
  const reading = readValues(kind, action.text, paths)
  if (reading.readable) return reading.values
  work.actions.push(unreadable(action, reading.cause))
  return []
}

function linksOf(action: ArgumentAction & { text: string }, work: Work): Value[] {
  const found = findLinks(action.text)
  if (found.unreadable > 0 || found.links.length === 0) work.actions.push(unreadable(action, 'its links are unclear'))
  return found.links
}

function unreadable({ argument }: ArgumentAction, message: string): ArgumentAction {
  return { argument, does: 'unknown', code: 'unreadable_argument', message }
}

function argumentOf({ argument }: ArgumentAction, contract: ArgumentContract, value: TracedValue): Argument {
  return { path: argument, name: undefined, contract, role: contract.role, raw: value.canonical, values: [value] }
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
