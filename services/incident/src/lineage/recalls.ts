import type { Tx } from '@cordon/ledger'
import type { listRecalls, Page, RecallSummary } from '@cordon/protocol'
import { toPage } from '@cordon/runtime'
import { sql } from 'kysely'
import type { z } from 'zod'
import { selectContainments, toContainment } from '../containment/store.ts'

interface Totals {
  recall: string
  first: string
  runs: number
  memories: number
  held: number
}

/** A recall is the containments that it made, so it is in force for as long as any of them is. */
export async function readRecalls(
  tx: Tx,
  tenant: string,
  { after, limit, state, incident }: z.output<typeof listRecalls.input>,
): Promise<Page<RecallSummary>> {
  const { rows } = await sql<Totals>`
    select recall, coalesce(min(id) filter (where origin), min(id)) as first,
      count(*) filter (where scope = 'run' and lifted_at is null) as runs,
      count(*) filter (where scope = 'memory' and lifted_at is null) as memories,
      count(*) filter (where lifted_at is null) as held
    from containments where tenant = ${tenant} and recall is not null ${after ? sql`and recall < ${after}` : sql``}
    group by recall
    having (${state === 'all'} or bool_or(lifted_at is null))
      ${incident ? sql`and bool_or(incident = ${incident})` : sql``}
    order by recall desc limit ${limit + 1}`.execute(tx)
  const firsts = await selectContainments(tx, tenant)
    .where(sql<boolean>`id = any(${rows.map(({ first }) => first)}::text[])`)
    .execute()
  const origins = new Map(firsts.map((row) => [row.id, toContainment(row)]))
  return toPage(
    rows,
    limit,
    ({ recall }) => recall,
    ({ recall: id, first, runs, memories, held }) =>
      ({ id, origin: origins.get(first), runs, memories, inForce: held > 0 }) as RecallSummary,
  )
}
