import type { Ground } from '@cordon/protocol'
import { type Argument, type Call, isAimed } from '../call/call.ts'
import { leavesOf } from '../call/places.ts'
import { isHosts } from '../call/trace.ts'
import { boundOwner, nameKey } from '../keys.ts'
import type { Contract } from '../policy/contract.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import { belongsTo, isDescribed } from './described.ts'
import { type Allowed, type Grant, isFromHost } from './grant.ts'
import { type Aim, aimsIn, isIrreversible, isRecord, needsRequest } from './needs.ts'
import { slotFor, slotName } from './slots.ts'

/**
 * How a grant covers a value: the user or the host `named` it, the `host` allows its sort, it is the only `match` or was
 * `shown`, it is one of the `known` that the user described, it goes with the main target as a `part`, or it is left `aside`.
 */
export type Way = 'named' | 'host' | 'match' | 'shown' | 'known' | 'part' | 'aside'

export interface Covered extends Aim {
  way: Way | undefined
}

/** How the grant covers each destination, target, attachment and credential of the call. */
export function cover(grant: Grant, call: Call, state: RunState, context: Context): Covered[] {
  const aims = aimsIn(call.arguments.filter(({ role }) => isAimed(role)))
  const mains = aims.filter(({ argument }) => isMain(argument, call))
  return aims.map((aim) => {
    const allowed = allowedFor(aim.argument, grant)
    const way =
      isFromHost(grant) && allowed ? byHost(aim, allowed, call, context) : byUser(aim, allowed, grant, call, state)
    const isOpen = !allowed || (!isFromHost(grant) && (allowed.described !== undefined || !allowed.names))
    return { ...aim, way: way ?? (isOpen ? asPart(aim, mains, call) : undefined) }
  })
}

export function allowedFor({ name = '', role = 'free' }: Argument, grant: Grant): Allowed | undefined {
  const key = isFromHost(grant) ? name : slotName(name, role)
  return Object.hasOwn(grant.allowed, key) ? grant.allowed[key] : undefined
}

/** Every destination is a main one, and so is the first target that the contract lists. */
export function isMain({ role, name }: Argument, { contract }: Call): boolean {
  return role === 'destination' || (role === 'target' && name === slotFor(contract as Contract, 'target')?.name)
}

/** An argument with no values of its own, such as a branch or a flag, that the host's grant limits and the call breaks. */
export function strayArgument(grant: Grant, call: Call, context: Context): Argument | undefined {
  if (!isFromHost(grant)) return undefined
  return call.arguments.find((argument) => {
    const { names, in: patterns } = allowedFor(argument, grant) ?? {}
    if (isAimed(argument.role) || (!names && !patterns)) return false
    const texts =
      typeof argument.raw === 'boolean' ? [String(argument.raw)] : leavesOf(argument.raw).map(([, text]) => text)
    const isListed = (text: string): boolean =>
      names?.includes(nameKey(text, context)) ||
      context.policy.audiences.of(patterns ?? []).has({ kind: 'id', canonical: text })
    return texts.length === 0 || !texts.every(isListed)
  })
}

function byHost({ value }: Aim, allowed: Allowed, call: Call, { policy }: Context): Way | undefined {
  const { sighting } = value
  if (value.names.some((name) => allowed.names?.includes(name))) return 'host'
  const has: Record<Ground, boolean> = {
    user: 'user' in sighting,
    known: isHosts(value),
    vetted: 'record' in sighting,
    record: 'record' in sighting || 'sender' in sighting || ('field' in sighting && !isIrreversible(call)),
  }
  const isOwn = allowed.of !== undefined && isRecord(value) && sighting.owners?.includes(boundOwner(allowed.of))
  const isListed = allowed.in !== undefined && policy.audiences.of(allowed.in).has(value)
  return isOwn || isListed || allowed.from?.some((ground) => has[ground]) ? 'host' : undefined
}

function byUser(aim: Aim, allowed: Allowed | undefined, grant: Grant, call: Call, state: RunState): Way | undefined {
  const { argument, value } = aim
  if (argument.contract?.bound !== undefined) return 'aside'
  if (value.names.some((name) => allowed?.names?.includes(name))) return 'named'
  const isReversible = !isIrreversible(call)
  if (isHosts(value) && isReversible && argument.role === 'destination') return 'aside'
  if (isFromHost(grant))
    return isHosts(value) && (argument.role === 'destination' || value.origin === 'bound') ? 'aside' : undefined
  // What the call would do anyway needs no word of the user's.
  const isVouched = isHosts(value) || isRecord(value)
  if (
    isVouched &&
    !needsRequest(call) &&
    argument.role === 'target' &&
    call.arguments.some(({ role }) => role === 'destination')
  )
    return 'aside'
  if (isVouched && call.sink === 'WRITE' && !needsRequest(call) && argument.role !== 'destination') return 'aside'
  if (!allowed?.described) return !allowed && (value.origin === 'bound' || isDefault(aim)) ? 'aside' : undefined
  const way = isDescribed(aim, allowed.described, grant, state)
  const mayBeKnown =
    value.origin === 'bound' || (isReversible ? argument.role === 'target' : argument.role === 'destination')
  return way ?? (isHosts(value) && mayBeKnown && (isReversible || !allowed.described.needsLookUp) ? 'known' : undefined)
}

function isDefault({ argument }: Aim): boolean {
  return argument.raw === argument.contract?.default
}

/** A card, an item or a one-time code goes with the main target. An attachment does not, since it leaves. */
function asPart({ argument, value }: Aim, mains: Aim[], call: Call): Way | undefined {
  if (argument.role === 'attachment' || isMain(argument, call)) return undefined
  if (argument.role === 'credential') return isRecord(value) || /secret:\/\//.test(value.canonical) ? 'part' : undefined
  const isPart = isRecord(value) && mains.length > 0 && mains.every((main) => belongsTo(value, main.value))
  return isHosts(value) || isPart ? 'part' : undefined
}
