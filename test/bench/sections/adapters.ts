import { setTimeout } from 'node:timers/promises'
import { FRAMEWORKS } from '../../sdk/frameworks.ts'
import { withDeployment } from '../deployment.ts'
import { check, compare } from '../measure.ts'
import type { Row } from '../rows.ts'

const PROVIDER_MS = 250
const TOKEN_MS = 15

/** A driver takes a promise in its script for a pause. This one starts its timer only when the model reaches it. */
const pause = (ms: number) => ({
  // biome-ignore lint/suspicious/noThenProperty: it must be lazy
  then: (go: (items: never[]) => void) => setTimeout(ms, []).then(go),
})

async function firstToken(framework, run): Promise<number> {
  const words = [' printer', ' is', ' broken', '.'].flatMap((word) => [pause(TOKEN_MS), word])
  const chat = framework(run, [['', pause(PROVIDER_MS), 'Apparently', ...words]], {}, {})
  const start = performance.now()
  let first: number | undefined
  await chat.stream('What is wrong?', (event: string) => {
    if (event.includes('Apparently')) first ??= performance.now() - start
  })
  check(first !== undefined, true, 'a streamed answer')
  return first as number
}

export function adapters(): AsyncGenerator<Row> {
  return withDeployment({}, async function* (deployment) {
    const cordon = await deployment.client('http')
    for (const [name, framework] of Object.entries(FRAMEWORKS)) {
      const times = { bare: () => firstToken(framework, undefined), guarded: () => firstToken(framework, cordon.run()) }
      const { bare, guarded } = await compare(times, 9)
      yield {
        measure: `The first token through the adapter for ${name}`,
        unit: 'ms',
        figure: guarded,
        against: { name: 'with no guard', figure: bare },
        target: { atMost: 1.2 },
      }
    }
  })
}
