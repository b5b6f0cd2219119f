import { isAbsolute, resolve } from 'node:path'
import type { HookInput } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { LIMITS } from '@cordon/protocol/limits'
import { linkFollower } from '@cordon/sdk/light'
import type { Fields, Host } from './host.ts'

type Place = Pick<HookInput<'PRE_TOOL'>, 'cwd' | 'workspace' | 'home' | 'links'>

/** Arguments that may name files. The others hold a file's content or prose. */
const NAMING = /path$|^(command|include)$/

/** What only this machine knows of a call: its folders, and which of the paths in it are symbolic links. */
export function placeOf(host: Host, event: Fields, args: Fields): Place {
  if (typeof event.cwd !== 'string') return {}
  const { cwd } = event
  const workspace = (host.projectVariable && process.env[host.projectVariable]) || cwd
  const follow = linkFollower([workspace])
  const links: Record<string, string[]> = {}
  for (const word of wordsOf(args)) {
    const path = resolve(cwd, word)
    const targets = follow(isAbsolute(word) ? word : `${cwd}/${word}`)
    if (targets.length > 0) links[path] = [...new Set([...(links[path] ?? []), ...targets])]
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
