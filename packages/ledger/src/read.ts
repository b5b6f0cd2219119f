import type { Entry, Json, RunKey } from '@cordon/protocol'
import { parseOwnJson } from '@cordon/protocol'
import type { Tx } from './tables.ts'

export interface StoredEntry {
  entry: Entry
  hash: string
  /** Absent if the entry had none, or retention has removed it. */
  evidence: Record<string, Json> | undefined
  /** Encrypted. */
  answer: string | undefined
}

export async function readEntries(
  tx: Tx,
  { tenant, run }: RunKey,
  { after = 0, limit }: { after?: number; limit: number },
): Promise<StoredEntry[]> {
  const rows = await tx
    .selectFrom('entries as e')
    .leftJoin('evidence as v', (join) =>
      join
        .onRef('v.tenant', '=', 'e.tenant')
        .onRef('v.run', '=', 'e.run')
        .onRef('v.seq', '=', 'e.seq')
        .on('v.seq', '>', after),
    )
    .select(['e.body', 'e.hash', 'v.body as evidence', 'v.answer'])
    .where('e.tenant', '=', tenant)
    .where('e.run', '=', run)
    .where('e.seq', '>', after)
    .orderBy('e.seq')
    .limit(limit)
    .execute()
  return rows.map(({ body, hash, evidence, answer }) => ({
    entry: JSON.parse(body),
    hash,
    evidence: evidence === null ? undefined : (parseOwnJson(evidence) as Record<string, Json>),
    answer: answer ?? undefined,
  }))
}

export async function readEntry(tx: Tx, key: RunKey, seq: number): Promise<StoredEntry | undefined> {
  const [found] = await readEntries(tx, key, { after: seq - 1, limit: 1 })
  return found?.entry.seq === seq ? found : undefined
}
