import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Aliases } from '@cordon/protocol/aliases'
import { openKeys } from '@cordon/runtime'
import { startCluster } from '@cordon/test/cluster'
import { check, compare, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'

const ENTRIES_PER_RUN = 20
const POISONED_RUNS = 20
const POLICY = `
version: 1
tools:
  read_page: { sink: NONE, args: { id: { role: free } } }
  save_draft: { sink: WRITE, args: { n: { role: free } } }
`
const PAGES = {
  'A page of runs': '/v1/runs',
  'A page of sources': '/v1/sources',
  "A run's timeline": '/v1/runs/copy-50/timeline',
  'The metrics report': '/v1/report',
  [`Recall preview, ${POISONED_RUNS} runs`]: '/v1/lineage?source=tool:read_page:poison',
}

type Cluster = Awaited<ReturnType<typeof startCluster>>

/** Makes one real run, and copies its entries in SQL. The copies' hashes do not chain, which no listing looks at. */
async function fill(cluster: Cluster, entries: number): Promise<void> {
  const agent = await cluster.token({})
  const send = async (hook: string, body: object): Promise<void> =>
    check((await cluster.hook(agent, 'model', hook, body)).verdict, 'allow', hook)
  await send('USER_INPUT', { text: 'Read the page' })
  await send('PRE_TOOL', { callId: 'read', tool: 'read_page', args: { id: 'PAGE' } })
  await send('POST_TOOL', { callId: 'read', result: 'Some text' })
  for (let n = 3; n < ENTRIES_PER_RUN; n++) await send('PRE_TOOL', { callId: `c${n}`, tool: 'save_draft', args: { n } })

  const copies = `generate_series(1, ${entries / ENTRIES_PER_RUN}) as n where run = 'model'`
  const aliases = new Aliases(openKeys(join(cluster.data, 'keys')).aliasKey(), 'acme')
  const [model, poison] = ['PAGE', 'poison'].map((id) => aliases.source(`tool:read_page:${id}`))
  const page = `case when n <= ${POISONED_RUNS} then '${poison}' else 'tool:read_page:keyed-' || md5(n::text) end`
  const body = `replace(replace(replace(body, '${model}', ${page}), '"model"', '"copy-' || n || '"'), '"digest":"', '"digest":"' || n)`
  await cluster.part('incident').stop()
  await cluster.sql(
    `insert into entries select tenant, 'copy-' || n, seq, hash, ${body} from entries, ${copies} order by n`,
  )
  await cluster.sql(
    `insert into runs select tenant, 'copy-' || n, agent, now(), now(), seq, prev, hash from runs, ${copies}`,
  )
  await cluster.sql('delete from stream_cursor')
  await cluster.part('incident').start()
  const busy =
    'select where not exists (select from stream_cursor) or exists (select from run_summaries where unsealed)'
  while ((await cluster.sql(busy)).length > 0) await setTimeout(500)
  await cluster.sql('vacuum analyze')
}

async function timer(cluster: Cluster): Promise<(path: string) => Promise<number>> {
  const analyst = await cluster.token({ role: 'analyst' })
  return (path) => milliseconds(async () => check((await cluster.api(analyst, 'GET', path)).status, 200, path))
}

/** What an analyst waits for at a million entries, against the same at a tenth of that. */
export async function* history(): AsyncGenerator<Row> {
  const clusters: Cluster[] = []
  const filled = async (entries: number): Promise<(path: string) => Promise<number>> => {
    const cluster = await startCluster({ policy: POLICY, services: ['provenance', 'policy', 'relay', 'incident'] })
    clusters.push(cluster)
    await fill(cluster, entries)
    return timer(cluster)
  }
  try {
    const [small, large] = [await filled(100_000), await filled(1_000_000)]
    for (const [name, path] of Object.entries(PAGES)) {
      const times = await compare({ small: () => small(path), large: () => large(path) }, 25)
      const against = { name: '100,000 entries', figure: times.small }
      yield { measure: `${name}, a million entries`, unit: 'ms', figure: times.large, against, target: { atMost: 2 } }
    }
  } finally {
    await Promise.all(clusters.map((cluster) => cluster.stop()))
  }
}
