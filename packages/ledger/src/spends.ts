import type { Spend } from '@cordon/protocol'
import { sql } from 'kysely'
import type { Tx } from './tables.ts'

/** Amounts are kept by slice of the window. One counts until its whole slice has left the window, never less long. */
const SLICES = 60
const FOR_EVER = Number.MAX_SAFE_INTEGER

/** Takes each spend, and returns the keys of those that passed their limit. If there are any, the caller rolls back. */
export async function takeSpends(tx: Tx, tenant: string, spends: Spend[], now: number): Promise<string[]> {
  const exceeded: string[] = []
  // In key order, so that two transactions cannot deadlock.
  for (const spend of spends.toSorted((a, b) => (a.key < b.key ? -1 : 1))) {
    if (!(spend.amount >= 0 && (await take(tx, tenant, spend, now)))) exceeded.push(spend.key)
  }
  return exceeded
}

async function take(tx: Tx, tenant: string, { key, amount, limit, windowMs }: Spend, now: number): Promise<boolean> {
  const slice = Math.ceil((windowMs ?? 0) / SLICES)
  const until = slice > 0 ? Math.ceil(now / slice) * slice : FOR_EVER
  const since = Math.floor(now - (windowMs ?? 0))
  await sql`select pg_advisory_xact_lock(3, hashtext(${`${tenant}.${key}`}))`.execute(tx)
  const { rows } = await sql<{ fits: boolean }>`
    with expired as (
      delete from spends where tenant = ${tenant} and key = ${key} and until <= ${since}
    ), taken as (
      insert into spends values (${tenant}, ${key}, ${until}, ${String(amount)}::numeric)
      on conflict (tenant, key, until) do update set amount = spends.amount + excluded.amount
    )
    select coalesce(sum(amount), 0) + ${String(amount)}::numeric <= ${String(limit)}::numeric as fits
    from spends where tenant = ${tenant} and key = ${key} and until > ${since}`.execute(tx)
  return rows[0]?.fits === true
}
