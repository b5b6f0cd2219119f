import { startCerbos } from '../cerbos.ts'
import { type Deployment, decide, type Transport, taintedRun, withDeployment } from '../deployment.ts'
import { type Figure, figureOf, interleave, type Load, load, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'

const IN_FLIGHT = 64
const CALLS = 20_000
const CALLS_ALONE = 1000

/** Fresh runs for each round. The rate counts the time until the relay and the incident service have caught up. */
async function cordonLoad(
  deployment: Deployment,
  transport: Transport,
  count: number,
  inFlight: number,
): Promise<() => Promise<Load>> {
  const cordon = await deployment.client(transport)
  return async () => {
    const runs = await Promise.all(Array.from({ length: inFlight }, () => taintedRun(cordon)))
    const answered = await load(count, inFlight, (n, lane) => decide(runs[lane], n))
    const seconds = count / answered.perSecond + (await milliseconds(deployment.caughtUp)) / 1000
    return { ...answered, perSecond: count / seconds }
  }
}

const pick = (loads: Load[], field: keyof Load): Figure => figureOf(loads.map((one) => one[field]))

export function decisions(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    await deployment.ageLog()
    const cerbos = await startCerbos()
    const race = async (count: number, inFlight: number) =>
      interleave({
        nats: await cordonLoad(deployment, 'nats', count, inFlight),
        'Cerbos over gRPC': () => load(count, inFlight, cerbos.grpc),
        http: await cordonLoad(deployment, 'http', count, inFlight),
        'Cerbos over HTTP': () => load(count, inFlight, cerbos.http),
      })
    const [busy, alone] = [await race(CALLS, IN_FLIGHT), await race(CALLS_ALONE, 1)]
    await cerbos.stop()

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
      target: { atLeast: 2 },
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
  })
}
