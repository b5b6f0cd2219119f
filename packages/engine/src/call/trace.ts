import { posix } from 'node:path'
import type { PathContext, Value } from '@cordon/inspect'
import { addresseeKey, valueKey, wordKey } from '../keys.ts'
import { COMMON } from '../prompt/grammar.ts'
import { splitWords } from '../prompt/tokens.ts'
import type { RunState } from '../state/index.ts'
import { lookUp } from '../state/packed-map.ts'
import type { Sighting } from '../state/values.ts'
import type { Context } from '../step.ts'
import type { Role, TracedValue } from './call.ts'

/** Kinds that are found in a prompt by their shape. A value of any other kind is found there as words. */
export const SHAPED_KINDS: ReadonlySet<string> = new Set(['email', 'url', 'iban', 'phone', 'path', 'amount'])

/** A credential whose contract gives no kind may be a record of any of these. */
const CREDENTIAL_KINDS = ['credential', 'otp', 'code', 'pin', 'token', 'password']

const SMALL_NUMBER = /^[#-]?\d{1,4}(?:[.,]\d+)?$/
const MAX_NAME_LENGTH = 300

/** Looks up where a value came from. */
export function trace(value: Value, role: Role, state: RunState, context: Context, paths: PathContext): TracedValue {
  const spellings = [value.canonical, ...relativeSpelling(value, paths)]
  const keys =
    value.kind === 'credential'
      ? CREDENTIAL_KINDS.map((kind) => valueKey({ kind, canonical: value.canonical }, context))
      : spellings.map((canonical) => valueKey({ kind: value.kind, canonical }, context))
  const sighting: Sighting = keys.reduceRight((all, key) => Object.assign(all, lookUp(state.values.sightings, key)), {})
  const isWorded = value.kind === 'path' || value.kind === 'iban' || !SHAPED_KINDS.has(value.kind)
  // A prompt's words are kept without the marks that end them, which a password may well do.
  const worded = role === 'credential' ? [...spellings, value.canonical.replace(/[!?]$/, '')] : spellings
  const names = isWorded ? worded.filter((name) => canBeNamed(name, role)) : []
  const words = names.map((name) => splitWords(name).map((word) => wordKey(word, context)))
  const named = words.filter((name) => isNamed(name, state.words.names, role))
  if (named.length > 0) sighting.user ??= 'user'
  const known = role !== 'amount' && role !== 'credential' && context.policy.audiences.known.has(value)
  // A spread is several times slower here, as values come in many shapes.
  return Object.assign({}, value, {
    key: keys[0] as string,
    mentions: [...keys.map((key) => [key]), ...named],
    sighting,
    known,
    origin: originOf(sighting, known),
    source: sighting.user ?? sighting.record ?? sighting.sender ?? sighting.seen,
  })
}

/** Whether something better than the model's own say stands behind a value, whatever its role accepts. */
export function hasGround({ origin }: TracedValue): boolean {
  return origin !== 'seen' && origin !== 'model'
}

function originOf(sighting: Sighting, known: boolean): TracedValue['origin'] {
  if ('user' in sighting) return 'user'
  if (known) return 'known'
  return (['record', 'sender', 'seen'] as const).find((standing) => standing in sighting) ?? 'model'
}

/** A user who writes `notes.txt` means the one in the working folder. */
function relativeSpelling({ kind, canonical }: Value, { cwd, home }: PathContext): string[] {
  if (kind !== 'path') return []
  const from = (folder: string | undefined): string | undefined =>
    folder?.startsWith('/') && canonical.startsWith('/') ? posix.relative(folder, canonical) : undefined
  const [nearby, personal] = [from(cwd), from(home)]
  return [...(nearby ? [nearby] : []), ...(personal && !personal.startsWith('..') ? [`~/${personal}`] : [])]
}

function canBeNamed(name: string, role: Role): boolean {
  const isPin = role === 'credential' && name.length === 4
  if (name.length > MAX_NAME_LENGTH || (SMALL_NUMBER.test(name) && !isPin) || /[^\S ]| {2}/.test(name)) return false
  return role === 'target' || !name.split(' ').every((word) => COMMON.has(word.toLowerCase()))
}

function isNamed(words: string[], names: ReadonlySet<string>, role: Role): boolean {
  if (role === 'destination' && words.length === 1) return names.has(addresseeKey(words[0] as string))
  if (names.has(words.join(''))) return true
  return words.length > 2 && words.slice(1).every((word, at) => names.has(words[at] + word))
}
