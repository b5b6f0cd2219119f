import { withDeployment } from '../deployment.ts'
import { compare, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const KB = 1024

export function messages(): AsyncGenerator<Row> {
  return withDeployment({ services: ['a2a'] }, async function* (deployment) {
    const cordon = await deployment.client('nats')
    const hooks = {
      async '`A2A_SEND`'(text: string) {
        const run = await cordon.start('Pass it on.')
        return milliseconds(() => run.send('agent', text))
      },
      async '`A2A_RECEIVE`'(text: string) {
        const envelope = await (await cordon.start('Pass it on.')).delegate('agent', text)
        return milliseconds(() => cordon.run(crypto.randomUUID()).receive(envelope))
      },
    }
    const [short, one, three] = [KB, KB * KB, 3 * KB * KB].map((bytes) => prose(bytes))
    for (const [name, time] of Object.entries(hooks)) {
      const { small } = await compare({ small: () => time(short) }, 20)
      yield { measure: `${name}, 1 KB`, unit: 'ms', figure: small }
      const times = await compare({ one: () => time(one), three: () => time(three) }, 3)
      const against = { name: '1 MB', figure: times.one }
      yield { measure: `${name}, 3 MB`, unit: 'ms', figure: times.three, against, target: { atMost: 4.5 } }
    }
  })
}
