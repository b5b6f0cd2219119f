import type { GrantFacts, Ground } from '@cordon/protocol'

/** A record that the user described and did not name. */
export interface Description {
  /** The words by which it would be looked up. */
  words: string[]
  /** All of those as one, as in `smartwatch`. */
  compound?: string | undefined
  /** It is someone who wrote in, so a field that anyone can get into will do. */
  sender?: boolean | undefined
  /** The user wants all of them, such as everyone at a meeting. */
  every?: boolean | undefined
  /** Only a look-up by these very words shows that they describe a record of this kind. */
  needsLookUp?: boolean | undefined
}

/** What one argument may be. Any one of the ways to give a value is enough. */
export interface Allowed {
  /** The keys of exact values. */
  names?: string[] | undefined
  described?: Description | undefined
  /** Audiences or patterns. */
  in?: string[] | undefined
  from?: Ground[] | undefined
  /** It is a record of the value that the host binds under this name. */
  of?: string | undefined
  exactly?: number | undefined
  atMost?: number | undefined
  currency?: string | undefined
}

/** Consent to one whole action. It is plain data, and holds values only as fingerprints. */
export interface Grant extends GrantFacts {
  /** Names or patterns. */
  tools: string[]
  /** By slot or, in the host's grants, by argument. */
  allowed: Record<string, Allowed>
  /** Grants with one action share their uses. */
  action: string
  /** For the host, how many calls in all. For a user, how many for each value named, and how many records. */
  times?: number | undefined
  expiresAt?: number | undefined
  /** The tools whose results may go to an outsider. */
  reads?: string[] | undefined
  /** The entry of the message that asks for it. */
  message?: string | undefined
  /** The turns of the other messages that may go to an outsider. */
  messages?: number[] | undefined
  /** The words of the order. A read that was made with these alone is one that the order names. */
  words?: string[] | undefined
  /** The words of the files and pages that the user offers for the task. */
  sources?: string[] | undefined
  /** The roles whose typed values may have come from a paste that nobody marked. */
  doubted?: ('destination' | 'target')[] | undefined
}

export function isFromHost({ source }: Grant): boolean {
  return source === 'policy' || source === 'host'
}
