import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { pushPolicy } from '@cordon/protocol'
import type { connect, Run } from '@cordon/sdk'
import { operationsClient } from '@cordon/sdk/operations'
import { childEnv } from '@cordon/test/processes'
import pg from 'pg'
import { canReadCpu, familyCpu } from '../cpu.ts'
import { type Deployment, decide, taintedRun, withDeployment } from '../deployment.ts'
import { compare, figureOf, load, milliseconds, percentile } from '../measure.ts'
import type { Row } from '../rows.ts'
import { links, policyWith, prose, scaled } from '../workload.ts'

const MB = 1024 * 1024
type Cordon = ReturnType<typeof connect>

let calls = 0
const small = (run: Run): Promise<void> => decide(run, 20 * calls++)
const read = (run: Run, result: string): Promise<unknown> => run.call({ tool: 'read_ticket', args: {} }, () => result)

async function* heavyRuns(deployment: Deployment, cordon: Cordon): AsyncGenerator<Row> {
  const runs: Run[] = []
  while (runs.length < scaled(200)) {
    const run = await cordon.start('Answer the open tickets.')
    await read(run, links(MB, runs.length))
    await small(run)
    runs.push(run)
  }
  await deployment.caughtUp()
  const among = (count: number) => async () => (await load(400, 1, (n) => small(runs[n % count]))).p50
  const { many, few } = await compare({ many: among(runs.length), few: among(10) }, 3)
  yield {
    measure: `A small call among ${runs.length} runs that have each read 1 MB of links`,
    unit: 'ms',
    figure: many,
    against: { name: 'among 10', figure: few },
    target: { atMost: 2 },
  }
}

/** The p99 of a bystander's calls while `disturb` runs, against that just before. */
async function beside(bystander: Run, what: string, disturb: () => Promise<unknown>, before?: () => Promise<unknown>) {
  const [idle, busy] = [[], []]
  for (let round = 0; round < 3; round++) {
    await before?.()
    for (let n = 0; n < 500; n++) idle.push(await milliseconds(() => small(bystander)))
    let isDone = false
    const done = disturb().finally(() => {
      isDone = true
    })
    while (!isDone) busy.push(await milliseconds(() => small(bystander)))
    await done
  }
  return {
    measure: `Another tenant's p99 during ${what}`,
    unit: 'ms',
    figure: figureOf([percentile(busy, 0.99)]),
    against: { name: 'idle', figure: figureOf([percentile(idle, 0.99)]) },
    target: { atMost: 3 },
  }
}

async function* reloading(deployment: Deployment, cordon: Cordon, bystander: Run): AsyncGenerator<Row> {
  const [run, count, policy] = [await cordon.start('Answer the open tickets.'), scaled(5000), deployment.part('policy')]
  for (let n = 0; n < count; n++) await read(run, `${prose(1000, n + 1)} ${links(2000, n)}`)
  await deployment.caughtUp()
  const [times, cpu] = [[], []]
  const restart = (): Promise<void> => policy.kill().then(() => policy.start())
  const reload = async (): Promise<void> => {
    const before = familyCpu(policy.pid)
    times.push(await milliseconds(() => small(run)))
    cpu.push((familyCpu(policy.pid) - before) / 1000)
  }
  const name = `a run of ${count} reads of 3 KB with 40 links each`
  yield await beside(bystander, `the reload of ${name}`, reload, restart)
  yield { measure: `Reloading ${name}`, unit: 'ms', figure: figureOf(times), target: { atMost: 900 } }
  if (canReadCpu) yield { measure: "The policy service's CPU meanwhile", unit: 'ms', figure: figureOf(cpu) }
}

async function whileLocked(deployment: Deployment, run: Run): Promise<void> {
  const holder = new pg.Client(deployment.databaseUrl)
  await holder.connect()
  await holder.query('begin')
  await holder.query('select from runs where run = $1 for update', [run.id])
  await Promise.all([small(run), holder.query('select pg_sleep(2); commit')])
  await holder.end()
}

/** What one tenant's heavy use costs itself, and the others. */
export function fairness(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    await deployment.ageLog()
    const cordon = await deployment.client('nats')
    const bystander = await taintedRun(await deployment.client('nats', 'other'))
    const locked = await taintedRun(cordon)
    yield await beside(bystander, "a lock on one run's row", () => whileLocked(deployment, locked))

    // From another process, since making the requests would hold up this one's own timings.
    const token = await deployment.token()
    const env = { CORDON_URL: deployment.nats, CORDON_TOKEN: token }
    yield await beside(bystander, 'eight results of 4 MB at once', () => sendLargeResults(env))

    const admin = operationsClient({
      url: deployment.http,
      token: await deployment.token({ tenant: 'large', role: 'admin' }),
    })
    let pushes = 0
    const push = () => admin.call(pushPolicy, { files: { 'cordon.yaml': policyWith(1000 + pushes++) } })
    yield await beside(bystander, 'the push of a policy with 1,000 tools and rules', push)

    yield* reloading(deployment, cordon, bystander)
    yield* heavyRuns(deployment, cordon)
  })
}

function sendLargeResults(env: Record<string, string>): Promise<unknown> {
  return promisify(execFile)(process.execPath, ['test/bench/large-results.js'], { env: childEnv(env) })
}
