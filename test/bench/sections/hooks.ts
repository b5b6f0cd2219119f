import { type Hook, type HookInput, LIMITS } from '@cordon/protocol'
import type { Run } from '@cordon/sdk'
import { withDeployment } from '../deployment.ts'
import { check, compare, milliseconds } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const KB = 1024
const POLICY = `
version: 1
tools:
  get_note: { sink: NONE }
  add_note:
    sink: WRITE
    args: { text: { role: content } }
    readBack: { tool: get_note, expect: { $.text: args.text } }
`
const addNote = (text: string) => ({ callId: 'note', tool: 'add_note', args: { text } })

type Prepare<H extends Hook> = (run: Run, text: string) => HookInput<H> | Promise<HookInput<H>>

/** Each makes a body around a text, after the hooks that must come first. Other sections time the remaining hooks. */
const BODIES: { [H in Hook]?: Prepare<H> } = {
  USER_INPUT: (_, text) => ({ text }),
  PRE_TOOL: (_, text) => addNote(text),
  async POST_TOOL(run, result) {
    await run.require('PRE_TOOL', { callId: 'read', tool: 'get_note', args: {} })
    return { callId: 'read', result }
  },
  async READ_BACK(run, text) {
    await run.require('PRE_TOOL', addNote(text))
    return { callId: 'note', result: { text } }
  },
  PRE_MODEL: (_, text) => ({ parts: [{ role: 'data', text }] }),
  POST_MODEL: (_, text) => ({ text }),
  CHECKPOINT: (_, summary) => ({ summary }),
  SERVER_MESSAGE: (_, content) => ({ server: 'notes', method: 'notifications/message', content }),
  MEMORY_WRITE: (_, text) => ({ text }),
  MEMORY_RECALL: (_, query) => ({ query }),
  A2A_SEND: (_, message) => ({ to: 'agent', message }),
  A2A_RECEIVE: async (run, message) => ({ envelope: await run.send('agent', message) }),
  async TASK_COMPLETED(run, text) {
    await run.require('PRE_TOOL', addNote(text))
    return {}
  },
}

export function hooks(): AsyncGenerator<Row> {
  return withDeployment({ policy: POLICY, services: ['context', 'memory', 'a2a'] }, async function* (deployment) {
    const clients = { nats: await deployment.client('nats'), http: await deployment.client('http') }
    for (const [hook, prepare] of Object.entries(BODIES) as [Hook, Prepare<Hook>][]) {
      const large = hook.startsWith('MEMORY') ? LIMITS.memoryLength : KB * KB
      for (const [bytes, rounds] of [
        [KB, 20],
        [large, 3],
      ] as const) {
        const text = prose(bytes)
        const over = (transport: keyof typeof clients) => async () => {
          const run = await clients[transport].start('Keep the notes.', { tainted: true })
          const body = await prepare(run, text)
          return milliseconds(async () => check((await run.hook(hook, body)).verdict, 'allow', hook))
        }
        const { nats, http } = await compare({ nats: over('nats'), http: over('http') }, rounds)
        const measure = `\`${hook}\` over HTTP, ${bytes / KB} KB`
        yield { measure, unit: 'ms', figure: http, against: { name: 'over NATS', figure: nats } }
      }
    }
  })
}
