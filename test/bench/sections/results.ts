import { LIMITS } from '@cordon/protocol'
import type { connect } from '@cordon/sdk'
import { withDeployment } from '../deployment.ts'
import { compare, figureOf, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const MB = 1024 * 1024
const repeated = (unit: string) => (bytes: number) => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)))

const TEXTS: Record<string, (bytes: number) => string> = {
  prose,
  'near-miss tokens': repeated('ghp_short sk-no eyJabc Authorization: Bearer '),
  'distinct addresses': (bytes) =>
    Array.from({ length: bytes / 16 }, (_, n) => `u${n}@h${n}.com`)
      .join(' ')
      .slice(0, bytes),
  'hidden characters': repeated('a\u200b'),
}

/** Times the `POST_TOOL` of a fresh run. `meanwhile` runs again and again until it is answered. */
async function label(
  cordon: ReturnType<typeof connect>,
  result: string,
  meanwhile?: () => Promise<unknown>,
): Promise<number> {
  const run = await cordon.start('Read the ticket.')
  await run.require('PRE_TOOL', { callId: 'read', tool: 'read_ticket', args: {} })
  let isDone = false
  const timed = milliseconds(() => run.require('POST_TOOL', { callId: 'read', result })).finally(() => {
    isDone = true
  })
  while (meanwhile && !isDone) await meanwhile()
  return timed
}

export function results(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    const [cordon, bystander] = [await deployment.client('nats'), await deployment.client('nats', 'other')]
    const { small } = await compare({ small: () => label(cordon, prose(1024)) }, 50)
    yield { measure: '`POST_TOOL`, 1 KB of prose', unit: 'ms', figure: small }

    for (const [name, make] of Object.entries(TEXTS)) {
      const [one, eight] = [make(MB), make(LIMITS.resultBytes)]
      const times = await compare({ one: () => label(cordon, one), eight: () => label(cordon, eight) }, 3)
      yield {
        measure: `\`POST_TOOL\`, 8 MB of ${name}`,
        unit: 'ms',
        figure: times.eight,
        against: { name: '1 MB', figure: times.one },
        target: { atMost: 12 },
      }
    }

    const [waits, totals, worst] = [[], [], TEXTS['distinct addresses'](LIMITS.resultBytes)]
    for (let round = 0; round < 5; round++) {
      let longest = 0
      const other = async () => {
        longest = Math.max(
          longest,
          await label(bystander, prose(1024)),
          await milliseconds(() => bystander.start('Hello.')),
        )
      }
      totals.push(await label(cordon, worst, other))
      waits.push(longest)
    }
    yield {
      measure: "Another run's longest wait during the slowest of those",
      unit: 'ms',
      figure: figureOf(waits),
      against: { name: 'the large result', figure: figureOf(totals) },
      target: { atMost: 0.25 },
    }
  })
}
