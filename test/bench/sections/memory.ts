import { type Deployment, withDeployment } from '../deployment.ts'
import { check, compare, load } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const WRITTEN = 500
const RECALLS = 50

/** Writing them all through the hook would take minutes, so the written rows are copied, each with a ticket of its own. */
const COPY = `with copies as (
  insert into memories (tenant, id, agent, end_user, profile, kind, status, external, text, digest, flow, created_at)
  select tenant, n || '-' || copy, agent, end_user, profile, kind, status, external,
    replace(text, 'x1:', 'x' || copy || ':'), digest, flow, created_at
  from memories, generate_series(2, $2::int) as copy where tenant = $1 order by copy, n
  returning n, split_part(id, '-', 1)::bigint as original, split_part(id, '-', 2) as copy
), terms as materialized (select * from memory_terms where tenant = $1)
insert into memory_terms select tenant, end_user, regexp_replace(term, 'x1$', 'x' || copy), copies.n, agent, profile, kind
from copies join terms on terms.n = copies.original`

/** Fills a tenant's store, and gives the work that times its recalls. */
async function storeOf(deployment: Deployment, size: number): Promise<() => Promise<number>> {
  const tenant = `store${size}`
  const cordon = await deployment.client('nats', tenant)
  await load(WRITTEN, 8, async (n) =>
    (await cordon.start('Take notes.')).remember(`Ticket t${n}x1: ${prose(24, n + 1)}`),
  )
  await deployment.sql(COPY, [tenant, size / WRITTEN])
  const [{ count }] = await deployment.sql("select count(*) from memories where tenant = $1 and status = 'stored'", [
    tenant,
  ])
  check(Number(count), size, 'memories stored')
  return async () => {
    const run = await cordon.start('Look it up.')
    const recall = async (n: number) => {
      const [best] = await run.recall(`the refund for ticket t${n}x1`)
      check(best?.text.startsWith(`Ticket t${n}x1:`), true, 'the best memory is the one asked for')
    }
    return (await load(RECALLS, 1, recall)).p50
  }
}

export function memory(): AsyncGenerator<Row> {
  return withDeployment({ services: ['memory'] }, async function* (deployment) {
    const stores = { small: await storeOf(deployment, 10_000), large: await storeOf(deployment, 100_000) }
    await deployment.sql('analyze memories, memory_terms')
    const { small, large } = await compare(stores)
    const against = { name: '10,000', figure: small }
    yield { measure: 'Recall from 100,000 memories', unit: 'ms', figure: large, against, target: { atMost: 2 } }
  })
}
