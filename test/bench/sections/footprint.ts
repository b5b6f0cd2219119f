import { execFileSync } from 'node:child_process'
import { decide, withDeployment } from '../deployment.ts'
import { figureOf, load } from '../measure.ts'
import type { Row } from '../rows.ts'

const RUNS = 100_000
const SAMPLES = 20

export function footprint(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    const cordon = await deployment.client('nats')
    const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', `${deployment.part('policy').pid}`])) / 1024
    let peak = 0
    for (let sample = 0; sample < SAMPLES; sample++) {
      await load(RUNS / SAMPLES, 64, async (n) =>
        decide(await cordon.start('Answer the open tickets.', { tainted: true }), n),
      )
      peak = Math.max(peak, megabytes())
    }
    yield {
      measure: 'Policy replica over 100,000 runs, peak resident memory',
      unit: 'MB',
      figure: figureOf([peak]),
      target: { atMost: 300 },
    }
  })
}
