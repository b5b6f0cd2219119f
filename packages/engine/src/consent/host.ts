import { compileAudience } from '@cordon/inspect'
import { type Body, CordonError, type HostGrant, LIMITS } from '@cordon/protocol'
import { type Keys, nameKey } from '../keys.ts'
import type { PolicyDocument } from '../policy/document.ts'
import type { Path } from '../policy/files.ts'
import type { Report } from '../policy/read.ts'
import type { Change, RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { matchesTool } from '../tool-names.ts'
import { type Allowed, type Grant, isFromHost } from './grant.ts'
import { canonicalsOf } from './request.ts'

type PolicyGrant = HostGrant & { id: string; profile: string | undefined }

export function compileGrants(document: PolicyDocument, report: Report): PolicyGrant[] {
  const holders = [[undefined, document], ...Object.entries(document.profiles)] as const
  return holders.flatMap(([profile, { grants = [] }]) =>
    grants.map((grant, index) => {
      const at = [...(profile === undefined ? [] : ['profiles', profile]), 'grants', index]
      for (const [path, message] of faultsOf(grant, document)) report([...at, ...path], message)
      return { ...grant, profile }
    }),
  )
}

/** The policy's grants for a tool in this run. Their uses are counted from the run that the others derive from. */
export function policyGrants(isFor: (tools: string[]) => boolean, { run }: RunState, context: Context): Grant[] {
  // Only the host's first choice counts: a later profile may only narrow, and a parent's model may have picked it.
  const [chosen = 'default'] = run.profiles
  return context.policy.grants
    .filter(({ profile = chosen, tool }) => profile === chosen && isFor([tool].flat()))
    .map((grant) => ({
      ...termsOf(grant, context.policy.document, context),
      id: grant.id,
      source: 'policy',
      action: JSON.stringify([run.ancestors[0] ?? context.run, grant.profile, grant.id]),
    }))
}

/** Takes in the grants that come with a prompt. Throws for one that could never apply, or for too many. */
export function hostGrants(given: Body<'USER_INPUT'>['grants'], { consent }: RunState, context: Context): Change[] {
  if (!given?.length) return []
  const { id: entry, now, policy } = context
  const held = consent.grants.filter(isFromHost)
  const drop = held.filter(({ expiresAt = now }) => expiresAt <= now).map(({ id }) => id)
  // Those that are used up cannot be told from here, so the oldest make room.
  const kept = held.filter(({ id }) => !drop.includes(id))
  drop.push(...kept.slice(0, Math.max(0, kept.length + given.length - LIMITS.grants)).map(({ id }) => id))
  const grants = given.map((grant, index): Grant => {
    for (const [steps, message] of faultsOf(grant, policy.document)) {
      const path = ['grants', index, ...steps].join('.')
      throw new CordonError('invalid_request', `${path}: ${message}`, { path })
    }
    const id = `${entry}#host-${index}`
    const expiresAt = now + (grant.seconds ?? LIMITS.grantSeconds) * 1000
    return {
      ...termsOf(grant, policy.document, context),
      id,
      action: id,
      source: 'host',
      times: grant.times ?? 1,
      expiresAt,
    }
  })
  return [{ consent: { drop, grants } }]
}

function termsOf(
  grant: HostGrant,
  document: PolicyDocument,
  keys: Keys,
): Pick<Grant, 'tools' | 'allowed' | 'times' | 'reads'> {
  const allowed = Object.entries(grant.args ?? {}).map(([name, { is, ...rest }]): [string, Allowed] => {
    if (is === undefined) return [name, rest]
    const kinds = new Set(contractsOf(grant, document).map(({ args }) => args[name]?.kind))
    const texts = [is].flat().map(String)
    const spellings = [...texts, ...texts.flatMap((text) => [...kinds].flatMap((kind) => canonicalsOf(text, kind)))]
    return [name, { ...rest, names: [...new Set(spellings)].map((spelling) => nameKey(spelling, keys)) }]
  })
  return { tools: [grant.tool].flat(), allowed: Object.fromEntries(allowed), times: grant.times, reads: grant.reads }
}

function contractsOf({ tool }: HostGrant, { tools }: PolicyDocument): PolicyDocument['tools'][string][] {
  const patterns = [tool].flat()
  return Object.entries(tools).flatMap(([name, contract]) =>
    patterns.some((one) => matchesTool(one, name)) ? [contract] : [],
  )
}

/** A misspelt name would leave an argument with no limit, or a grant with nothing to cover. */
function* faultsOf(grant: HostGrant, document: PolicyDocument): Generator<[Path, string]> {
  const contracts = contractsOf(grant, document)
  if (contracts.length === 0) return yield [['tool'], 'no tool with a contract has this name']
  for (const [name, allowed] of Object.entries(grant.args ?? {})) {
    if (!contracts.some(({ args }) => Object.hasOwn(args, name)))
      yield [['args', name], `the contract describes no argument "${name}"`]
    try {
      compileAudience((allowed.in ?? []).filter((entry) => !Object.hasOwn(document.audiences, entry)))
    } catch (error) {
      yield [['args', name, 'in'], (error as Error).message]
    }
  }
}
