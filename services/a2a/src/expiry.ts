import { ENVELOPE_ID_MS, ENVELOPE_SPEND } from '@cordon/engine'
import type { Database } from '@cordon/ledger'
import { sql } from 'kysely'

/** Deletes the one-time ids of envelopes that have expired on every clock. */
export async function forgetExpired(db: Database): Promise<void> {
  const before = Date.now() - ENVELOPE_ID_MS
  await db.platform((tx) =>
    sql`delete from spends where starts_with(key, ${ENVELOPE_SPEND}) and until < ${before}`.execute(tx),
  )
}
