import { z } from 'zod'

export const Scope = z
  .enum(['run', 'agent', 'tool', 'server', 'destination', 'source', 'memory', 'credential', 'tenant'])
  .describe('What a containment stops. `run` takes in its children.')
export type Scope = z.infer<typeof Scope>

export interface Pin {
  server: string
  /** The digest of the definition that a person approved, unless that was withdrawn. */
  approved: string | undefined
}

/** What a tenant's people have decided, as of one control version. A decision made on an older one is not committed. */
export interface Controls {
  /** By scope, each contained target with the id of its containment. The target of `tenant` is the tenant's id. */
  contained: Partial<Record<Scope, ReadonlyMap<string, string>>>
  /** Sources are contained by alias. With this key, another thread can look them up by name too. */
  aliasKey?: string | undefined
  /** By tool name, and by `serverPartName` for each launch and version of a server. */
  pins: ReadonlyMap<string, Pin>
}

/** An amount to take from a total that spans runs, in the same transaction as the entry or not at all. */
export interface Spend {
  key: string
  amount: number
  limit: number
  /** The limit holds for any period of this length. Without it, for ever. */
  windowMs?: number
}
