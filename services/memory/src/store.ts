import type { KeptMemory } from '@cordon/engine'
import type { Tables, Tx } from '@cordon/ledger'
import type { MemoryKind, MemoryStatus } from '@cordon/protocol'
import { type Generated, type Selectable, type SelectQueryBuilder, sql } from 'kysely'
import { termsOf } from './terms.ts'

interface MemoryTable {
  tenant: string
  id: string
  n: Generated<number>
  agent: string
  end_user: string
  profile: string
  kind: MemoryKind
  status: MemoryStatus
  external: boolean
  text: string
  digest: string
  flow: string
  created_at: Date
  expires_at: Date | null
  reviewed_by: string | null
}

type MemoryTables = { memories: MemoryTable }
type Row = Selectable<MemoryTable>

export type StoredMemory = KeptMemory & { tenant: string; n: number; reviewedBy: string | undefined }

/** The term that every memory has, by which a blank query finds the newest. */
export const ANY_TERM = ''

export function selectMemories(tx: Tx): SelectQueryBuilder<Tables & MemoryTables, 'memories', Row> {
  return tx.withTables<MemoryTables>().selectFrom('memories').selectAll()
}

export function fromRow({ end_user, text, flow, created_at, expires_at, reviewed_by, ...row }: Row): StoredMemory {
  return {
    ...row,
    user: end_user,
    text: JSON.parse(text),
    flow: JSON.parse(flow),
    createdAt: created_at.getTime(),
    expiresAt: expires_at?.getTime(),
    reviewedBy: reviewed_by ?? undefined,
  }
}

export async function readMemories(tx: Tx, tenant: string, ids: string[]): Promise<StoredMemory[]> {
  const rows = await selectMemories(tx)
    .where('tenant', '=', tenant)
    .where(sql<boolean>`id = any(${ids}::text[])`)
    .execute()
  return rows.map(fromRow)
}

export async function insertMemory(tx: Tx, tenant: string, memory: KeptMemory): Promise<void> {
  const { user, text, flow, createdAt, expiresAt, ...same } = memory
  const row = {
    ...same,
    tenant,
    end_user: user,
    text: JSON.stringify(text),
    flow: JSON.stringify(flow),
    created_at: new Date(createdAt),
    expires_at: expiresAt === undefined ? null : new Date(expiresAt),
  }
  const { n } = await tx
    .withTables<MemoryTables>()
    .insertInto('memories')
    .values(row)
    .returning('n')
    .executeTakeFirstOrThrow()
  await index(tx, { ...memory, tenant, n, reviewedBy: undefined })
}

export async function saveReview(tx: Tx, memory: StoredMemory): Promise<void> {
  const { status, reviewedBy, n } = memory
  await tx
    .withTables<MemoryTables>()
    .updateTable('memories')
    .set({ status, reviewed_by: reviewedBy })
    .where('n', '=', n)
    .execute()
  await unindex(tx, memory)
  await index(tx, memory)
}

export async function deleteMemory(tx: Tx, memory: StoredMemory): Promise<void> {
  await tx.withTables<MemoryTables>().deleteFrom('memories').where('n', '=', memory.n).execute()
  await unindex(tx, memory)
}

async function index(
  tx: Tx,
  { tenant, user, n, agent, profile, kind, status, external, text }: StoredMemory,
): Promise<void> {
  if (status !== 'stored' || external) return
  await sql`insert into memory_terms
    select ${tenant}, ${user}, term, ${n}::bigint, ${agent}, ${profile}, ${kind} from unnest(${[ANY_TERM, ...termsOf(text)]}::text[]) as term`.execute(
    tx,
  )
}

async function unindex(tx: Tx, { tenant, user, n, text }: StoredMemory): Promise<void> {
  await sql`delete from memory_terms
    where tenant = ${tenant} and end_user = ${user} and term = any(${[ANY_TERM, ...termsOf(text)]}::text[]) and n = ${n}`.execute(
    tx,
  )
}
