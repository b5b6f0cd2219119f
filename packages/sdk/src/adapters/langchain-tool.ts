import { type BaseMessage, ToolMessage } from '@langchain/core/messages'
import type { AgentMiddleware } from 'langchain'
import type { ToolOptions } from '../call.ts'
import { HeldError } from '../errors.ts'
import type { Gate } from './gate.ts'
import { setContent } from './langchain-model.ts'

type Wrap = NonNullable<AgentMiddleware['wrapToolCall']>
type Request = Parameters<Wrap>[0]
type Handler = Parameters<Wrap>[1]
type Output = Awaited<ReturnType<Wrap>>
type Options = Pick<ToolOptions, 'readBack'> & { pause: boolean }

/** A held call interrupts the graph if it can be resumed. Whatever it is resumed with, the fabric is asked again. */
export async function guardToolCall(gate: Gate, request: Request, handler: Handler, options: Options): Promise<Output> {
  const { toolCall, runtime } = request
  try {
    return await runTool(gate, request, handler, options)
  } catch (error) {
    if (isInterrupt(error) || runtime.signal?.aborted) throw error
    if (error instanceof HeldError && options.pause && runtime.configurable?.__pregel_checkpointer)
      runtime.interrupt?.({ tool: toolCall.name, args: toolCall.args, approval: error.approval })
    const content = error instanceof Error ? error.message : String(error)
    return new ToolMessage({ content, tool_call_id: toolCall.id ?? '', name: toolCall.name, status: 'error' })
  }
}

async function runTool(gate: Gate, request: Request, handler: Handler, { readBack }: Options): Promise<Output> {
  const { toolCall, runtime } = request
  let output: Output | undefined
  let interrupt: unknown
  const call = {
    tool: toolCall.name,
    args: toolCall.args,
    // A tool that interrupts is run again from its start, so the model's id may honestly come twice.
    callId: crypto.randomUUID(),
    signal: runtime.signal,
    isError: (): boolean => messagesOf(output).some(({ status }) => status === 'error'),
    readBack,
  }
  const shown = await gate.execute(call, async (args) => {
    try {
      output = await handler({ ...request, toolCall: { ...toolCall, args: args as Request['toolCall']['args'] } })
    } catch (error) {
      if (!isInterrupt(error)) throw error
      interrupt = error
    }
    const contents = messagesOf(output).map(({ content }) => content)
    return contents.length === 1 ? contents[0] : contents
  })
  if (!output) throw interrupt
  const messages = messagesOf(output)
  const contents = (messages.length === 1 ? [shown] : shown) as BaseMessage['content'][]
  for (const [index, message] of messages.entries()) setContent(message, contents[index] ?? '')
  return output
}

/** A tool gives a message, or a command that adds messages to the state. */
function messagesOf(output: Output | undefined): ToolMessage[] {
  if (ToolMessage.isInstance(output)) return [output]
  return [(output?.update as { messages?: ToolMessage[] } | undefined)?.messages ?? []].flat()
}

/** The graph's own control flow travels as errors. */
function isInterrupt(error: unknown): boolean {
  return (error as { is_bubble_up?: unknown } | null)?.is_bubble_up === true
}
