import { CordonError, type Trust } from '@cordon/protocol'
import { lowerTrust } from './flow.ts'
import type { Policy } from './policy/index.ts'
import { Profile } from './policy/profile.ts'
import type { RunState } from './state/index.ts'
import { matchesTool } from './tool-names.ts'

const OPEN_PROFILE = Profile.parse({})

/** The named profiles, all of which apply. With no names, `default` does. Throws for one that the policy lacks. */
export function profilesOf(names: readonly string[], { profiles }: Policy): Profile[] {
  return (names.length > 0 ? names : ['default']).map((name) => {
    const profile = profiles.get(name) ?? (name === 'default' ? OPEN_PROFILE : undefined)
    if (profile) return profile
    throw new CordonError('invalid_request', `the policy has no profile ${JSON.stringify(name)}`, { path: 'profile' })
  })
}

type Limits = Pick<Profile, 'strictness' | 'followLinks' | 'tainted' | 'unseenPrompt'>

/** The tightest setting of each kind among the named profiles. */
export function profileOf(names: readonly string[], policy: Policy): Limits {
  const all = profilesOf(names, policy)
  const having = (wanted: Profile['strictness']): Profile | undefined => all.find((one) => one.strictness === wanted)
  return {
    strictness: (having('unattended') ?? having('strict'))?.strictness ?? 'standard',
    followLinks: Math.min(...all.map(({ followLinks }) => followLinks)),
    tainted: all.some(({ tainted }) => tainted),
    unseenPrompt: all.reduce<Trust>((trust, { unseenPrompt }) => lowerTrust(trust, unseenPrompt), 'USER'),
  }
}

/** Whether every profile and every list from the host has the tool. */
export function allowsTool(run: RunState['run'], tool: string, policy: Policy): boolean {
  const lists = [...profilesOf(run.profiles, policy).map(({ tools }) => tools), ...run.toolLists]
  return lists.every((list) => isNamedIn(list, tool) || indexOf(list).patterns.some((one) => matchesTool(one, tool)))
}

type ToolIndex = { names: Set<string>; patterns: string[] }

const indexes = new WeakMap<string[], ToolIndex>()

function indexOf(list: string[]): ToolIndex {
  const index = indexes.get(list) ?? { names: new Set(list), patterns: list.filter((one) => one.includes('*')) }
  indexes.set(list, index)
  return index
}

function isNamedIn(list: string[], tool: string): boolean {
  return !tool.includes('*') && indexOf(list).names.has(tool)
}
