import { MemoryKind } from '@cordon/protocol'
import { profilesOf } from '../profile.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { type MemoryRules, Reach } from './schema.ts'

/** Whose a memory is. It comes from the credential and from what the host said of the run, never from a payload. */
export interface MemoryOwner {
  agent: string
  /** Empty if the run acts for no particular user. */
  user: string
  profile: string
}

export type MemoryScope = MemoryOwner & MemoryRules

/** The run as an owner, with the tightest memory rules among its profiles. */
export function memoryScope({ run }: RunState, { agent, policy }: Context): MemoryScope {
  const all = profilesOf(run.profiles, policy).map(({ memory }) => memory)
  const keepDays = all.flatMap((rules) => rules.keepDays ?? [])
  return {
    agent,
    user: run.user ?? '',
    profile: run.profiles.at(-1) ?? 'default',
    recall: Reach.options.findLast((reach) => all.some(({ recall }) => recall === reach)) ?? 'none',
    write: all.every(({ write }) => write),
    kinds: MemoryKind.options.filter((kind) => all.every(({ kinds }) => kinds.includes(kind))),
    keepDays: keepDays.length > 0 ? Math.min(...keepDays) : undefined,
  }
}

export function mayRecall(scope: MemoryScope, memory: MemoryOwner & { kind: MemoryKind }): boolean {
  if (scope.recall === 'none' || memory.user !== scope.user || !scope.kinds.includes(memory.kind)) return false
  if (scope.recall === 'tenant') return true
  return memory.agent === scope.agent && (scope.recall === 'agent' || memory.profile === scope.profile)
}
