import { entriesOf, keysOf, lookUp, type PackedMap, packedMap, store } from './packed-map.ts'
import type { Slice } from './slice.ts'

/**
 * The ways in which a value comes into a run, strongest first: named by the `user`, as a `record`, in a `sender`
 * field that anyone can get into by writing in, or merely `seen` in a result.
 */
const STANDINGS = ['user', 'record', 'sender', 'seen'] as const
export type Standing = (typeof STANDINGS)[number]

/** For each standing that a value has, the first source that gave it. */
export type Sighting = Partial<Record<Standing, string>> & {
  /** How many of the run's private reads held nothing but items that this address came with. */
  ownReads?: number
}

/** More visits than any profile grants. A run that derives from another starts with these used. */
export const ALL_VISITS = 2 ** 31

interface Values {
  /** By fingerprint of kind and canonical value. */
  sightings: PackedMap<Sighting>
  /** The authors and hosts of untrusted content. */
  authors: Set<string>
  /** Values that a tainted model wrote somewhere. Reading one back proves nothing. */
  planted: PackedMap<true>
  /** How many links the run has followed. */
  visits: number
}

type ValuesChange = { [Name in Standing | 'own' | 'authors' | 'planted']?: string[] } & {
  source?: string
  visits?: number
}

export const values: Slice<Values, ValuesChange> = {
  initial: () => ({ sightings: packedMap(), authors: new Set(), planted: packedMap(), visits: 0 }),
  apply(state, change) {
    for (const standing of STANDINGS)
      for (const key of change[standing] ?? []) {
        const known = lookUp(state.sightings, key)
        if (known?.[standing] === undefined) store(state.sightings, key, amended(known, standing, change.source ?? ''))
      }
    for (const key of change.own ?? []) {
      const known = lookUp(state.sightings, key)
      store(state.sightings, key, amended(known, 'ownReads', (known?.ownReads ?? 0) + 1))
    }
    for (const key of change.authors ?? []) state.authors.add(key)
    for (const key of change.planted ?? []) store(state.planted, key, true)
    state.visits += change.visits ?? 0
  },
  inherit({ sightings, authors, planted }) {
    const all = entriesOf(sightings)
    const having = (standing: Standing): string[] =>
      all.filter(([, sighting]) => standing in sighting).map(([key]) => key)
    const grounded = { user: having('user'), record: having('record') }
    return [{ source: 'parent', ...grounded, authors: [...authors], planted: keysOf(planted), visits: ALL_VISITS }]
  },
}

function amended<Name extends keyof Sighting>(
  known: Sighting | undefined,
  name: Name,
  value: Sighting[Name],
): Sighting {
  const sighting: Sighting = Object.assign({}, known)
  sighting[name] = value
  return sighting
}
