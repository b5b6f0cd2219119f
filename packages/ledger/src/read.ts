import type { Entry, Json, RunKey } from '@cordon/protocol'
import { parseOwnJson } from '@cordon/protocol'
import { sql } from 'kysely'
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

/** The entries of a run after `after`, up to `to`. */
export interface Stretch extends RunKey {
  after: number
  to: number
}

/** For each stretch, the bodies that are there, in order. They come as one text, which is far cheaper than a row for each. */
export async function readBodies(tx: Tx, stretches: Stretch[]): Promise<string[][]> {
  const spans = JSON.stringify(stretches.map(({ tenant, run, after, to }) => [tenant, run, after, to]))
  const { rows } = await sql<{ bodies: string | null }>`
    select (
      select string_agg(body, E'\n') from (
        select body from entries
        where tenant = span ->> 0 and run = span ->> 1 and seq > (span ->> 2)::integer and seq <= (span ->> 3)::integer
        order by seq
      ) as ordered
    ) as bodies
    from jsonb_array_elements(${spans}::text::jsonb) with ordinality as k(span, n) order by n`.execute(tx)
  return rows.map(({ bodies }) => bodies?.split('\n') ?? [])
}
