import { type Append, type AppendResult, appendWithin, type Database, type Tx, takeSpends } from '@cordon/ledger'
import type { Spend } from '@cordon/protocol'

export type CommitResult = AppendResult | { exhausted: string[] }

export interface SideWrites extends Pick<Append, 'approval'> {
  spends?: Spend[]
  /** Commits with the entry or not at all. Unlike `approval`, this and `spends` take the entry out of the shared commit. */
  writes?: (tx: Tx) => Promise<void>
}

class RolledBack extends Error {
  readonly result: CommitResult

  constructor(result: CommitResult) {
    super('rolled back')
    this.result = result
  }
}

/** Commits an entry in a transaction of its own, with what it spends and writes outside the run's log. */
export async function commitWith(db: Database, append: Append, { spends, writes }: SideWrites): Promise<CommitResult> {
  const { tenant, at } = append.entry
  try {
    return await db.tenant(tenant, async (tx) => {
      const result = await appendWithin(tx, append)
      if (result !== 'appended') return result
      const exhausted = await takeSpends(tx, tenant, spends ?? [], at)
      if (exhausted.length > 0) throw new RolledBack({ exhausted })
      await writes?.(tx)
      return result
    })
  } catch (error) {
    if (error instanceof RolledBack) return error.result
    throw error
  }
}
