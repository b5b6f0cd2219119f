import { decide, withDeployment } from '../deployment.ts'
import { compare } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const PROMPT = 'Answer the open tickets from ann@acme.example, and tell Bob when you are done.'

/** Short runs from start to end, as most agents make them, with every service that such a run needs. */
export function tasks(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    await deployment.ageLog()
    const cordon = await deployment.client('nats')
    const rate = (count: number, bytes: number) => async () => {
      const results = Array.from({ length: 50 }, (_, seed) => prose(bytes, seed + 1))
      const task = async (n: number): Promise<void> => {
        const run = await cordon.start(PROMPT)
        for (const step of [2 * n, 2 * n + 1]) {
          await run.call({ tool: 'read_ticket', args: {} }, () => results[step % results.length])
          await decide(run, step)
        }
      }
      return (await deployment.load(count, 64, task)).perSecond
    }
    const rates = await compare({ 1: rate(2000, 1024), 40: rate(600, 40 * 1024) }, 3)
    for (const [size, figure] of Object.entries(rates))
      yield { measure: `Runs of seven hooks, with two results of ${size} KB, 64 in flight`, unit: '/s', figure }
  })
}
