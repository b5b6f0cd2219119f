import { CordonError, type Trust } from '@cordon/protocol'
import { lowerTrust } from './flow.ts'
import type { Policy } from './policy/index.ts'
import { Profile } from './policy/profile.ts'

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
