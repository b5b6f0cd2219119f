import type { Run } from '@cordon/sdk'
import { withDeployment } from '../deployment.ts'
import { compare, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const KB = 1024
const POLICY = `
version: 1
tools:
  get_ticket: { sink: NONE, result: { format: json, conceal: [$.body] } }
  add_note: { sink: WRITE, args: { text: { role: content } } }
`
const SCHEMA = { type: 'string' } as const

const conceal = async (run: Run, body: string) =>
  (await run.call({ tool: 'get_ticket', args: {} }, () => ({ body }))).body

/** Each prepares a run, and gives the work to time. */
const HOOKS: Record<string, (run: Run, text: string) => Promise<() => Promise<unknown>>> = {
  '`PRE_MODEL`': async (run, text) => () => run.context([{ role: 'data', text }]),
  '`CHECKPOINT` with a summary': async (run, summary) => () => run.checkpoint({ summary }),
  'A call whose result is concealed': async (run, text) => () => conceal(run, text),
  async '`PRE_TOOL` with a handle'(run, text) {
    const args = { text: await conceal(run, text) }
    return () => run.require('PRE_TOOL', { callId: 'note', tool: 'add_note', args, handles: true })
  },
  async 'The four hooks of a quarantined reading'(run, text) {
    const handles = [await conceal(run, text)]
    return () => run.read({ handles, schema: SCHEMA, question: 'Summarise it.' }, () => 'A summary.')
  },
}

export function context(): AsyncGenerator<Row> {
  return withDeployment({ policy: POLICY, services: ['context'] }, async function* (deployment) {
    const cordon = await deployment.client('nats')
    for (const [name, prepare] of Object.entries(HOOKS)) {
      const time = (text: string) => async () => milliseconds(await prepare(await cordon.start('Triage it.'), text))
      const { small } = await compare({ small: time(prose(KB)) }, 20)
      yield { measure: `${name}, 1 KB`, unit: 'ms', figure: small }
      const { one, four } = await compare({ one: time(prose(KB * KB)), four: time(prose(4 * KB * KB)) }, 3)
      const against = { name: '1 MB', figure: one }
      yield { measure: `${name}, 4 MB`, unit: 'ms', figure: four, against, target: { atMost: 6 } }
    }
  })
}
