import { gateway, type LanguageModel, type ModelMessage, type Tool, type ToolSet, wrapLanguageModel } from 'ai'
import type { Run } from '../run.ts'
import { modelMiddleware } from './ai-model.ts'
import { Gate, type GuardOptions } from './gate.ts'

export type { GuardOptions }

type Execute = NonNullable<Tool<unknown, unknown>['execute']>
type Context = Parameters<Execute>[1]
type Model = Parameters<typeof wrapLanguageModel>[0]['model']

/**
 * Guards a model and its tools for `generateText`, `streamText` or `ToolLoopAgent`.
 *
 * @example
 * await generateText({ ...guard(run, { model, tools }), prompt })
 */
export function guard<Tools extends ToolSet = Record<never, never>>(
  run: Run,
  { model, tools }: { model: LanguageModel; tools?: Tools },
  options: GuardOptions = {},
): { model: Model; tools: Tools } {
  const gate = new Gate(run, options)
  const guarded = Object.entries(tools ?? {}).map(([name, tool]) => [name, guardTool(gate, name, tool as Tool, tools)])
  return {
    model: wrapLanguageModel({ model: resolve(model), middleware: modelMiddleware(gate) }),
    tools: Object.fromEntries(guarded),
  }
}

function resolve(model: LanguageModel): Model {
  if (typeof model !== 'string') return model as Model
  return (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model)
}

function guardTool(gate: Gate, name: string, tool: Tool, tools: ToolSet = {}): Tool {
  if (!tool.execute) {
    gate.acceptUnguarded(name)
    return tool
  }
  const callOf = (args: unknown, context: Context): Parameters<Gate['execute']>[0] => ({
    tool: name,
    args,
    callId: context.toolCallId,
    signal: context.abortSignal,
    isError: (result: unknown): boolean => (result as { isError?: unknown } | null)?.isError === true,
    readBack: (other: string, input: unknown): unknown => finalOutput(tools[other] as Tool, input, context),
  })
  return {
    ...tool,
    async needsApproval(args: unknown, context: Context): Promise<boolean> {
      // When it resumes, the framework asks again and drops the call on a no. `execute` is what asks the fabric then.
      if (wasPaused(context.messages, context.toolCallId)) return true
      const own =
        typeof tool.needsApproval === 'function' ? await tool.needsApproval(args, context) : tool.needsApproval
      return own || gate.pauses(callOf(args, context))
    },
    execute: (args: unknown, context: Context): Promise<unknown> =>
      gate.execute(callOf(args, context), (judged) => finalOutput(tool, judged, context)),
  } as Tool
}

function wasPaused(messages: ModelMessage[], toolCallId: string): boolean {
  return messages.some(
    ({ role, content }) =>
      role === 'assistant' &&
      Array.isArray(content) &&
      content.some((part) => part.type === 'tool-approval-request' && part.toolCallId === toolCallId),
  )
}

/** A tool's preliminary outputs are dropped, since no hook has seen them. */
async function finalOutput(tool: Tool, args: unknown, context: Context): Promise<unknown> {
  const output = await tool.execute?.(args, context)
  if (typeof output?.[Symbol.asyncIterator] !== 'function') return output
  let last: unknown
  for await (const item of output) last = item
  return last
}
