import type { Slice } from './slice.ts'

/**
 * How a value came into the run, weakest first: `seen` in untrusted text, a `sender` field that anyone can get into
 * by writing in, a `record`, or named by the `user`.
 */
const STANDINGS = ['seen', 'sender', 'record', 'user'] as const
export type Standing = (typeof STANDINGS)[number]

export interface Sighting {
  standing: Standing
  source: string
  /** How many of the run's private reads held nothing but items that this address came with. */
  ownReads: number
}

interface Values {
  /** By fingerprint of kind and canonical value. */
  sightings: Map<string, Sighting>
  /** Fingerprints of the authors and hosts of untrusted content. */
  authors: Set<string>
  /** Fingerprints of values that a tainted model wrote somewhere, unchecked. Reading one back proves nothing. */
  planted: Set<string>
  visits: number
}

type ValuesChange = { [Name in Standing | 'own' | 'authors' | 'planted']?: string[] } & {
  source?: string
  visits?: number
}

export const values: Slice<Values, ValuesChange> = {
  initial: () => ({ sightings: new Map(), authors: new Set(), planted: new Set(), visits: 0 }),
  apply(state, change) {
    for (const standing of STANDINGS)
      for (const key of change[standing] ?? []) sight(state, key, standing, change.source ?? '')
    for (const key of change.own ?? []) {
      const sighting = state.sightings.get(key)
      if (sighting) sighting.ownReads++
    }
    for (const key of change.authors ?? []) state.authors.add(key)
    for (const key of change.planted ?? []) state.planted.add(key)
    state.visits += change.visits ?? 0
  },
  inherit({ sightings, authors, planted, visits }) {
    const having = (wanted: Standing): string[] =>
      [...sightings].filter(([, { standing }]) => standing === wanted).map(([key]) => key)
    const grounded = { user: having('user'), record: having('record') }
    return [{ source: 'parent', ...grounded, authors: [...authors], planted: [...planted], visits }]
  },
}

function sight({ sightings }: Values, key: string, standing: Standing, source: string): void {
  const known = sightings.get(key)
  if (known && STANDINGS.indexOf(known.standing) >= STANDINGS.indexOf(standing)) return
  sightings.set(key, { standing, source, ownReads: known?.ownReads ?? 0 })
}
