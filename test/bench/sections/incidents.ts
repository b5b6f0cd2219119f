import { type Deployment, decide, taintedRun, withDeployment } from '../deployment.ts'
import { check, compare, load, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { timed } from './commands.ts'

const CALLS_PER_RUN = 20
/** What the console's pages ask for. */
const QUERIES = ['runs', 'runs/:run/timeline', 'runs/:run/lineage', 'sources', 'events', 'incidents', 'report', 'pulse']

/** Gives a tenant a history of this many decisions, and returns the work that times each look at it. */
async function historyOf(deployment: Deployment, decisions: number) {
  const tenant = `history${decisions}`
  const cordon = await deployment.client('nats', tenant)
  let last = ''
  await load(decisions / CALLS_PER_RUN, 64, async () => {
    const run = await taintedRun(cordon)
    for (let n = 0; n < CALLS_PER_RUN; n++) await decide(run, n)
    last = run.id
  })
  const token = await deployment.token({ tenant, role: 'admin' })
  const get = async (path: string) =>
    check((await deployment.api(token, 'GET', `/v1/${path.replace(':run', last)}`)).status, 200, path)
  return {
    query: (path: string) => () => milliseconds(() => get(path)),
    search: (query: object) => () =>
      milliseconds(async () => check((await deployment.api(token, 'POST', '/v1/search', query)).status, 200, 'search')),
    verify: timed(() => deployment.cli(['audit', 'verify'], { token })),
  }
}

export function incidents(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    const [few, many] = [await historyOf(deployment, 2000), await historyOf(deployment, 20_000)]
    await deployment.caughtUp()
    const row = async (what: string, work: (history: typeof few) => () => Promise<number>, rounds: number) => {
      const times = await compare({ few: work(few), many: work(many) }, rounds)
      const against = { name: '2,000', figure: times.few }
      return {
        measure: `${what}, after 20,000 decisions`,
        unit: 'ms',
        figure: times.many,
        against,
        target: { atMost: 10 },
      }
    }
    for (const path of QUERIES) yield await row(`\`GET /v1/${path}\``, ({ query }) => query(path), 9)
    yield await row('A search for a common term', ({ search }) => search({ verdict: 'allow' }), 9)
    yield await row('A search for a rare term', ({ search }) => search({ to: 'nobody@nowhere.example' }), 9)
    yield await row('`cordon audit verify`', ({ verify }) => verify, 3)
  })
}
