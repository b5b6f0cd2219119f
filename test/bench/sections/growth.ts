import { pushPolicy } from '@cordon/protocol'
import type { Run } from '@cordon/sdk'
import { operationsClient } from '@cordon/sdk/operations'
import { type Deployment, decide, taintedRun, withDeployment } from '../deployment.ts'
import { compare, load, milliseconds, percentile } from '../measure.ts'
import type { Row } from '../rows.ts'
import { policyWith } from '../workload.ts'

let calls = 0

/** Allowed calls only, since one run may not have hundreds waiting for approval. */
const advance = (run: Run, count: number) => load(count, 1, () => decide(run, 20 * calls++))

/** An allowed call, so that both sides of a comparison do the same work. */
const timeOne = (run: Run) => milliseconds(() => decide(run, 20 * calls++))

async function medianOf(count: number, sample: () => Promise<number>): Promise<number> {
  const samples: number[] = []
  while (samples.length < count) samples.push(await sample())
  return percentile(samples, 0.5)
}

async function* longRuns(deployment: Deployment): AsyncGenerator<Row> {
  const cordon = await deployment.client('nats')
  const grown = async (count: number) => {
    const run = await taintedRun(cordon)
    await advance(run, count)
    return run
  }
  const [long, medium] = [await grown(10_000), await grown(1000)]
  await deployment.caughtUp()
  const call = await compare({
    late: () => medianOf(30, async () => (await advance(long, 3)) && timeOne(long)),
    early: () => medianOf(30, async () => timeOne(await grown(9))),
  })
  yield {
    measure: 'Call 10,000 of a run',
    unit: 'ms',
    figure: call.late,
    against: { name: 'call 10', figure: call.early },
    target: { atMost: 1.2 },
  }

  // Another run's calls come first, so that what is timed is loading the run and not warming up the process.
  const afterRestart = (run: Run) => async () => {
    await advance(run, 37)
    await deployment.part('policy').kill()
    await deployment.part('policy').start()
    await grown(3)
    return timeOne(run)
  }
  const first = await compare({ long: afterRestart(long), medium: afterRestart(medium) })
  yield {
    measure: 'First call after a restart, run of 10,000 calls',
    unit: 'ms',
    figure: first.long,
    against: { name: '1,000 calls', figure: first.medium },
    target: { atMost: 2 },
  }
}

async function* largePolicy(deployment: Deployment): AsyncGenerator<Row> {
  const admin = operationsClient({
    url: deployment.http,
    token: await deployment.token({ tenant: 'large', role: 'admin' }),
  })
  await admin.call(pushPolicy, { files: { 'cordon.yaml': policyWith(1000) } })
  const timeIn = async (tenant: string) => {
    const run = await taintedRun(await deployment.client('nats', tenant))
    return async () => (await advance(run, 400)).p50
  }
  const { large, small } = await compare({ large: await timeIn('large'), small: await timeIn('acme') })
  yield {
    measure: 'One decision, 1,000 tools and rules',
    unit: 'ms',
    figure: large,
    against: { name: '10', figure: small },
    target: { atMost: 1.5 },
  }
}

export function growth(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    yield* longRuns(deployment)
    yield* largePolicy(deployment)
  })
}
