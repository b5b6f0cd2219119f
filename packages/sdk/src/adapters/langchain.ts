import type { BaseMessage } from '@langchain/core/messages'
import { type AgentMiddleware, createMiddleware } from 'langchain'
import type { Run } from '../run.ts'
import { Gate, type GuardOptions } from './gate.ts'
import { checkResponse, itemsOf } from './langchain-message.ts'
import { guardModel } from './langchain-model.ts'
import { guardToolCall } from './langchain-tool.ts'
import { checkHistory } from './transcript.ts'

export type { GuardOptions }

type Runtime = Parameters<NonNullable<AgentMiddleware['wrapToolCall']>>[0]['runtime']

/**
 * Middleware for `createAgent`. List it last, so that it judges what the other middleware has left.
 * For an agent that serves many conversations, pass a function that picks the run.
 *
 * @example
 * createAgent({ model, tools, middleware: [guard(run)] })
 */
export function guard(run: Run | ((runtime: Runtime) => Run), options: GuardOptions = {}): AgentMiddleware {
  const gateFor = (runtime: Runtime): Gate => new Gate(typeof run === 'function' ? run(runtime) : run, options)
  const localTools = new Map<string, { invoke(args: unknown): unknown }>()
  return createMiddleware({
    name: 'Cordon',
    beforeAgent: ({ messages }, runtime) => reportPrompt(gateFor(runtime), messages),
    async wrapModelCall(request, handler) {
      const gate = gateFor(request.runtime)
      for (const tool of request.tools) {
        if (typeof tool.invoke === 'function') localTools.set(String(tool.name), tool as never)
        else gate.acceptUnguarded(String(tool.name ?? Reflect.get(tool, 'type')))
      }
      return checkResponse(gate, await handler({ ...request, model: guardModel(gate, request.model) }))
    },
    wrapToolCall: (request, handler) =>
      guardToolCall(gateFor(request.runtime), request, handler, {
        pause: options.pause !== false,
        readBack: (name: string, args: unknown): unknown => localTools.get(name)?.invoke(args),
      }),
  })
}

async function reportPrompt(gate: Gate, history: BaseMessage[]): Promise<undefined> {
  const messages = history.filter(({ type }) => type !== 'system')
  const last = messages.at(-1)
  if (last?.type !== 'human') return void (await checkHistory(gate.run, messages.flatMap(itemsOf), []))
  const onlyText = typeof last.content === 'string' || last.content.every(({ type }) => type === 'text')
  await gate.input({ text: last.text, hasMedia: !onlyText, history: messages.slice(0, -1).flatMap(itemsOf) })
}
