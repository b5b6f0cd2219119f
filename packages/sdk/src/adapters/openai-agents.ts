import {
  Agent,
  type AgentInputItem,
  type FunctionTool,
  type Handoff,
  type InputGuardrail,
  type ModelProvider,
  type RunContext,
  type Tool,
} from '@openai/agents-core'
import { BlockedError } from '../errors.ts'
import type { Run } from '../run.ts'
import { Gate, type GuardOptions as SharedOptions } from './gate.ts'
import { guardModel } from './openai-model.ts'

export interface GuardOptions extends SharedOptions {
  /** Resolves model names. Pass it if your `Runner` has a provider of its own. */
  modelProvider?: ModelProvider | undefined
}

// biome-ignore lint/suspicious/noExplicitAny: the framework's own way to say "any agent"
type AnyAgent = Agent<any, any>
type Details = Parameters<FunctionTool['invoke']>[2]

interface Guarding {
  gate: Gate
  provider: ModelProvider | undefined
  /** Hand-offs may form a cycle. */
  copies: Map<AnyAgent, AnyAgent>
}

/** How the framework words a thrown error when it hands it to the model as a result. */
const FAILURE_PREFIX = 'An error occurred while running the tool.'

/**
 * A guarded copy of an agent, with its MCP tools and the agents that it hands off to.
 *
 * @example
 * await runner.run(guard(run, agent), prompt)
 */
export function guard<Guarded extends AnyAgent>(run: Run, agent: Guarded, options: GuardOptions = {}): Guarded {
  const { modelProvider, ...shared } = options
  return guardAgent({ gate: new Gate(run, shared), provider: modelProvider, copies: new Map() }, agent) as Guarded
}

function guardAgent(guarding: Guarding, agent: AnyAgent): AnyAgent {
  const { gate, provider, copies } = guarding
  const known = copies.get(agent)
  if (known) return known
  const copy = agent.clone({ inputGuardrails: [promptReporter(gate), ...agent.inputGuardrails], handoffs: [] })
  copies.set(agent, copy).set(copy, copy)
  copy.model = guardModel(gate, agent.model, provider)
  copy.tools = agent.tools.map((tool) => guardTool(gate, tool, agent))
  copy.getMcpTools = async (...parameters: Parameters<AnyAgent['getMcpTools']>): Promise<Tool[]> =>
    (await agent.getMcpTools(...parameters)).map((tool) => guardTool(gate, tool, agent))
  copy.handoffs = agent.handoffs.map((to) =>
    to instanceof Agent ? guardAgent(guarding, to) : guardHandoff(guarding, to),
  )
  return copy
}

function guardHandoff(guarding: Guarding, handoff: Handoff): Handoff {
  return handoff.clone({
    agent: guardAgent(guarding, handoff.agent),
    onInvokeHandoff: async (context: RunContext, args: string): Promise<AnyAgent> =>
      guardAgent(guarding, await handoff.onInvokeHandoff(context, args)),
  })
}

function promptReporter(gate: Gate): InputGuardrail {
  return {
    name: 'cordon',
    runInParallel: false,
    async execute({ input }: { input: unknown }): ReturnType<InputGuardrail['execute']> {
      await reportPrompt(
        gate,
        typeof input === 'string' ? [{ role: 'user', content: input }] : (input as AgentInputItem[]),
      )
      return { tripwireTriggered: false, outputInfo: null }
    },
  }
}

async function reportPrompt(gate: Gate, input: AgentInputItem[]): Promise<void> {
  const items = input.filter((item) => !('role' in item) || item.role !== 'system')
  const last = items.at(-1)
  if (!last || !('role' in last) || last.role !== 'user') return
  const parts = typeof last.content === 'string' ? [{ type: 'input_text', text: last.content } as const] : last.content
  const texts = parts.flatMap((part) => (part.type === 'input_text' ? [part.text] : []))
  const position = items.length - 1
  await gate.input({ text: texts.join('\n'), position, unseen: position > 0 || texts.length < parts.length })
}

function guardTool(gate: Gate, tool: Tool, agent: AnyAgent): Tool {
  if (tool.type !== 'function') {
    gate.acceptUnguarded(tool.name)
    return tool
  }
  const callOf = (context: RunContext, args: unknown, callId?: string): Parameters<Gate['execute']>[0] => ({
    tool: tool.name,
    args,
    callId: callId ?? crypto.randomUUID(),
    isError: (result: unknown): boolean => typeof result === 'string' && result.startsWith(FAILURE_PREFIX),
    async readBack(name: string, input: unknown): Promise<unknown> {
      const other = (await agent.getAllTools(context)).find((candidate) => candidate.name === name)
      return other?.type === 'function' ? other.invoke(context, JSON.stringify(input)) : undefined
    },
  })
  return {
    ...tool,
    needsApproval: async (context: RunContext, args: unknown, callId?: string): Promise<boolean> =>
      (await tool.needsApproval(context, args, callId)) || gate.pauses(callOf(context, args, callId)),
    async invoke(context: RunContext, input: string, details?: Details): Promise<unknown> {
      // Read with the framework's own parser and written again, so that the tool gets just what was judged.
      const call = { ...callOf(context, JSON.parse(input), details?.toolCall?.callId), signal: details?.signal }
      try {
        return await gate.execute(call, (args) => tool.invoke(context, JSON.stringify(args), details))
      } catch (error) {
        if (error instanceof BlockedError) return error.message
        throw error
      }
    },
  }
}
