import { availableParallelism } from 'node:os'
import { bareParts } from '../bare-parts.ts'
import { startCerbos } from '../cerbos.ts'
import { canReadCpu, familyCpu, ownCpu } from '../cpu.ts'
import { type Deployment, decide, type Transport, taintedRun, withDeployment } from '../deployment.ts'
import { type Figure, figureOf, interleave, type Load, load } from '../measure.ts'
import type { Row } from '../rows.ts'
import { scaled } from '../workload.ts'

const IN_FLIGHT = 64
const CALLS = scaled(30_000)
const CALLS_ALONE = scaled(1000)
const PROCESSES = ['policy', 'postgres', 'nats', 'relay', 'incident', 'provenance', 'api']

/** With the microseconds of CPU that each process took for a request. */
type Costed = Load & { cpu?: Record<string, number> }

function cpuOf(deployment: Deployment): Record<string, number> {
  const parts = PROCESSES.map((name) => [name, familyCpu(deployment.part(name).pid)])
  return { client: ownCpu(), ...Object.fromEntries(parts) }
}

/** Fresh runs for each round. */
async function cordonLoad(
  deployment: Deployment,
  transport: Transport,
  count: number,
  inFlight: number,
): Promise<() => Promise<Costed>> {
  const cordon = await deployment.client(transport)
  return async () => {
    const runs = await Promise.all(Array.from({ length: inFlight }, () => taintedRun(cordon)))
    const before = cpuOf(deployment)
    const answered = await deployment.load(count, inFlight, (n, lane) => decide(runs[lane], n))
    const cpu = Object.entries(cpuOf(deployment)).map(([name, used]) => [name, (used - before[name]) / count])
    return { ...answered, cpu: Object.fromEntries(cpu) }
  }
}

const pick = (loads: Load[], field: keyof Load): Figure => figureOf(loads.map((one) => one[field]))

/** Where the CPU goes, and how that compares with all that the machine has for a decision at twice the peer's rate. */
function* costs(nats: Costed[], http: Costed[], peer: Load[]): Generator<Row> {
  const sum = (loads: Costed[], names: string[]): Figure =>
    figureOf(loads.map(({ cpu }) => names.reduce((total, name) => total + cpu[name], 0)))
  const others = Object.keys(nats[0].cpu).filter((name) => name !== 'policy')
  for (const name of ['policy', ...others]) {
    const against = { name: 'over NATS', figure: sum(nats, [name]) }
    const row = { measure: `CPU for a decision over HTTP: ${name}`, unit: 'µs', figure: sum(http, [name]) }
    yield name === 'api' ? row : { ...row, against }
  }
  const allowed = figureOf(peer.map(({ perSecond }) => (1e6 * availableParallelism()) / (2 * perSecond)))
  yield {
    measure: 'CPU for a decision over NATS, without the policy service',
    unit: 'µs',
    figure: sum(nats, others),
    against: { name: 'all that twice Cerbos leaves', figure: allowed },
  }
}

export function decisions(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    await deployment.ageLog()
    const cerbos = await startCerbos()
    const race = async (count: number, inFlight: number, more = {}) =>
      interleave({
        ...more,
        nats: await cordonLoad(deployment, 'nats', count, inFlight),
        'Cerbos over gRPC': () => load(count, inFlight, cerbos.grpc),
        http: await cordonLoad(deployment, 'http', count, inFlight),
        'Cerbos over HTTP': () => load(count, inFlight, cerbos.http),
      })
    const busy = await race(CALLS, IN_FLIGHT)
    const { commit, trip, stop } = await bareParts(deployment)
    const alone = await race(CALLS_ALONE, 1, {
      commit: () => load(CALLS_ALONE, 1, commit),
      trip: () => load(CALLS_ALONE, 1, trip),
    })
    await Promise.all([cerbos.stop(), stop()])

    type Peer = 'Cerbos over gRPC' | 'Cerbos over HTTP'
    const faster = (loads: typeof busy): Peer =>
      pick(loads['Cerbos over gRPC'], 'perSecond').median > pick(loads['Cerbos over HTTP'], 'perSecond').median
        ? 'Cerbos over gRPC'
        : 'Cerbos over HTTP'
    const row = (loads: typeof busy, transport: Transport, name: Peer, field: keyof Load) => ({
      unit: field === 'perSecond' ? '/s' : 'ms',
      figure: pick(loads[transport], field),
      against: { name, figure: pick(loads[name], field) },
    })
    yield {
      measure: 'Decisions over NATS, 64 in flight',
      ...row(busy, 'nats', faster(busy), 'perSecond'),
      target: { atLeast: 1.5 },
    }
    yield { measure: 'Their p99', ...row(busy, 'nats', faster(busy), 'p99'), target: { atMost: 1 } }
    yield {
      measure: 'Decisions over HTTP, 64 in flight',
      ...row(busy, 'http', 'Cerbos over HTTP', 'perSecond'),
      target: { atLeast: 1 },
    }
    yield {
      measure: 'One decision alone over NATS, median',
      ...row(alone, 'nats', faster(alone), 'p50'),
      target: { atMost: 2 },
    }
    yield { measure: 'One decision alone over HTTP, median', ...row(alone, 'http', 'Cerbos over HTTP', 'p50') }
    yield { measure: 'A commit alone, with no judging', unit: 'ms', figure: pick(alone.commit, 'p50') }
    yield { measure: 'A way over NATS and back, with no judging', unit: 'ms', figure: pick(alone.trip, 'p50') }
    if (canReadCpu) yield* costs(busy.nats, busy.http, busy[faster(busy)])
  })
}
