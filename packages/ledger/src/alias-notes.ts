import type { Note } from '@cordon/protocol'
import type { Aliases } from '@cordon/protocol/aliases'

type Facts = Record<string, unknown>
type Kind = 'source' | 'person' | 'digest'

/** By field, what it holds wherever in a note it stands. */
const KINDS = new Map<string, Kind>([
  ['source', 'source'],
  ['sourceRef', 'source'],
  ['sources', 'source'],
  ['taint', 'source'],
  ['derivedFrom', 'source'],
  ['author', 'person'],
  ['readers', 'person'],
  ['user', 'person'],
])

function kindOf(field: string, facts: Facts): Kind | undefined {
  // The digests of calls are keyed already, and those of tool definitions are no content of a run.
  if (field === 'digest') return 'sourceRef' in facts || 'promoted' in facts ? 'digest' : undefined
  if (field === 'target') return facts.scope === 'source' ? 'source' : undefined
  if (field === 'id') return facts.what === 'payload_search' ? 'digest' : undefined
  return KINDS.get(field)
}

/** The notes as the log holds them. `names` gains each name that was replaced, by what replaced it. */
export function aliasNotes(notes: Note[], aliases: Aliases, names?: Map<string, string>): Note[] {
  return aliasValue(notes, undefined, aliases, names) as Note[]
}

/** It copies only what it changes. */
function aliasValue(value: unknown, kind: Kind | undefined, aliases: Aliases, names?: Map<string, string>): unknown {
  if (typeof value === 'string') {
    const alias = kind ? aliases[kind](value) : value
    if (alias !== value && kind !== 'digest') names?.set(alias, value)
    return alias
  }
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item) => aliasValue(item, kind, aliases, names))
  let facts = value as Facts
  for (const field in value) {
    // The `source` of a grant is one of a few fixed words.
    if (field === 'grant') continue
    const aliased = aliasValue(facts[field], kindOf(field, facts), aliases, names)
    if (aliased === facts[field]) continue
    if (facts === value) facts = Object.assign({}, value) as Facts
    facts[field] = aliased
  }
  return facts
}
