import { startCerbos } from '../cerbos.ts'
import { canReadCpu } from '../cpu.ts'
import { decide, taintedRun, withDeployment } from '../deployment.ts'
import { figureOf, interleave, load } from '../measure.ts'
import type { Row } from '../rows.ts'
import { policyWith, prose, scaled } from '../workload.ts'

const CLIENTS = 64
const BUDGETS = `budgets:
  - { id: mails, tool: send_email, limit: 100 }
  - { id: daily, sink: SEND, limit: 100000000, per: agent, window: 1d }
`
const HOOKS_PER_TASK = 8

/** Where nothing can be sent together: each client has a connection of its own, and one call in flight. */
async function* manyClients(): AsyncGenerator<Row> {
  yield* withDeployment({}, async function* (deployment) {
    await deployment.ageLog()
    const [cerbos, count] = [await startCerbos(), scaled(20_000)]
    const clients = []
    while (clients.length < CLIENTS) clients.push(await deployment.client('nats'))
    const loads = await interleave(
      {
        async cordon() {
          const runs = await Promise.all(clients.map(taintedRun))
          return deployment.load(count, CLIENTS, (n, lane) => decide(runs[lane], n))
        },
        cerbos: () => load(count, CLIENTS, cerbos.http),
      },
      3,
    )
    await cerbos.stop()
    const [figure, peer] = [loads.cordon, loads.cerbos].map((some) => figureOf(some.map(({ perSecond }) => perSecond)))
    const against = { name: 'Cerbos over HTTP', figure: peer }
    yield { measure: `Decisions over NATS, ${CLIENTS} clients with one in flight each`, unit: '/s', figure, against }
  })
}

/** Whole tasks: a prompt, two reads with their results, a mail with its result, and an answer. */
async function* mixedHooks(): AsyncGenerator<Row> {
  yield* withDeployment({ policy: policyWith(10) + BUDGETS }, async function* (deployment) {
    await deployment.ageLog()
    const [cordon, count] = [await deployment.client('nats'), scaled(2000)]
    const task = async (n: number): Promise<void> => {
      const run = await cordon.start('Answer the open tickets.')
      for (const id of [n, n + 1]) await run.call({ tool: 'read_ticket', args: { id } }, () => prose(1024, id + 1))
      await run.call(
        { tool: 'send_email', args: { to: 'ann@acme.example', priority: 1, body: prose(500, n + 1) } },
        () => 'sent',
      )
      await run.answer(prose(300, n + 1))
    }
    const round = async () => {
      const before = deployment.totalCpu()
      const { perSecond } = await deployment.load(count, CLIENTS, task)
      return { rate: perSecond * HOOKS_PER_TASK, cpu: (deployment.totalCpu() - before) / count / HOOKS_PER_TASK }
    }
    const { rounds } = await interleave({ rounds: round }, 3)
    const measure = 'Hooks of whole tasks, with a budget for the run and one for the agent'
    yield { measure, unit: '/s', figure: figureOf(rounds.map(({ rate }) => rate)) }
    if (canReadCpu)
      yield {
        measure: 'CPU for each of those, in all processes',
        unit: 'µs',
        figure: figureOf(rounds.map(({ cpu }) => cpu)),
      }
  })
}

export async function* crowd(): AsyncGenerator<Row> {
  yield* manyClients()
  yield* mixedHooks()
}
