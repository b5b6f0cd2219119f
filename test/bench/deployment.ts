import { setTimeout } from 'node:timers/promises'
import { connect, type Run } from '@cordon/sdk'
import type { FabricOptions } from '@cordon/test/client'
import { startCluster } from '@cordon/test/cluster'
import { familyCpu, ownCpu } from './cpu.ts'
import { check, type Load, load, milliseconds } from './measure.ts'
import { callId, mail, policyWith, prose } from './workload.ts'

export type Transport = 'nats' | 'http'
export type Deployment = Awaited<ReturnType<typeof deploy>>

const BEHIND = `select 1 where exists (select from outbox)
  or (select sum(seq) from runs) > (select coalesce(sum(seq), 0) from run_summaries)`

/** Of 16 MB each. More would start a checkpoint of their own. */
const LOG_FILES = 32
const CATCH_UP_MS = 300_000

let made = 0

/** Cordon as it is deployed: a process for each service, credentials on, and Postgres with its default durability. */
export async function deploy({ services = [], ...options }: FabricOptions & { services?: string[] } = {}) {
  const cluster = await startCluster({
    policy: policyWith(10),
    ...options,
    services: ['provenance', 'policy', 'incident', ...services],
  })
  const clients: ReturnType<typeof connect>[] = []
  const client = async (transport: Transport, tenant = 'acme') => {
    const cordon = connect({ url: cluster[transport], token: await cluster.token({ tenant }), deadlineMs: 120_000 })
    clients.push(cordon)
    return cordon
  }
  /** Returns once the relay has published, and the incident service has taken in, all that is committed. */
  const caughtUp = async (): Promise<void> => {
    const deadline = Date.now() + CATCH_UP_MS
    while ((await cluster.sql(BEHIND)).length > 0) {
      if (Date.now() > deadline) throw new Error('the relay or the incident service has not caught up')
      await setTimeout(50)
    }
  }
  return {
    ...cluster,
    client,
    caughtUp,
    /** The microseconds of CPU that all its processes and this one have used. */
    totalCpu: (): number =>
      cluster.parts
        .concat([
          ['nats', cluster.part('nats')],
          ['postgres', cluster.part('postgres')],
        ])
        .reduce((sum, [, { pid }]) => sum + familyCpu(pid), ownCpu()),
    /** As `load`, but the rate counts the time until the relay and the incident service have caught up. */
    async load(...work: Parameters<typeof load>): Promise<Load> {
      const [count, answered] = [work[0], await load(...work)]
      return { ...answered, perSecond: count / (count / answered.perSecond + (await milliseconds(caughtUp)) / 1000) }
    },
    /** A new Postgres stalls to create each file of its log, where one in service reuses old ones. This gives it some. */
    async ageLog(): Promise<void> {
      for (let files = 0; files < LOG_FILES; files++)
        await cluster.sql('select pg_create_restore_point($1), pg_switch_wal()', ['ageing'])
      await cluster.sql('checkpoint')
    },
    async stop(): Promise<void> {
      await Promise.all(clients.map((cordon) => cordon.close()))
      await cluster.stop()
    },
  }
}

export async function taintedRun(cordon: ReturnType<typeof connect>): Promise<Run> {
  const run = await cordon.start('Answer the open tickets.')
  await run.call({ tool: 'read_ticket', args: {} }, () => prose(500))
  return run
}

/** Makes the nth call of the workload, and checks its verdict. */
export async function decide(run: Run, n: number): Promise<void> {
  const { args, verdict } = mail(n)
  const answer = await run.hook('PRE_TOOL', { callId: callId(made++), tool: 'send_email', args })
  if (answer.verdict !== verdict || answer.decisionId.startsWith('unrecorded-'))
    check(JSON.stringify(answer), verdict, 'Cordon')
}

/** Runs a section against a deployment, which ends with it. */
export async function* withDeployment<T>(
  options: Parameters<typeof deploy>[0],
  section: (deployment: Deployment) => AsyncGenerator<T>,
): AsyncGenerator<T> {
  const deployment = await deploy(options)
  try {
    yield* section(deployment)
  } finally {
    await deployment.stop()
  }
}
