import {
  type AgentOutputItem,
  type AssistantMessageItem,
  getDefaultModel,
  type Model,
  type ModelProvider,
  type ModelRequest,
  type ModelResponse,
  Runner,
  type StreamEvent,
} from '@openai/agents-core'
import type { Gate } from './gate.ts'

type Done = Extract<StreamEvent, { type: 'response_done' }>

/** An output guardrail can only stop a run, and only after the stream has gone out. So the model itself is wrapped. */
export function guardModel(gate: Gate, model: string | Model, provider: ModelProvider | undefined): Model {
  const resolve = async (): Promise<Model> =>
    typeof model === 'string'
      ? (provider ?? new Runner().config.modelProvider).getModel(model || getDefaultModel())
      : model
  return {
    async getResponse(request: ModelRequest): Promise<ModelResponse> {
      const response = await (await resolve()).getResponse(request)
      return (await checkResponse(gate, response)) ?? response
    },
    async *getStreamedResponse(request: ModelRequest): AsyncIterable<StreamEvent> {
      const events: StreamEvent[] = []
      for await (const event of (await resolve()).getStreamedResponse(request)) events.push(event)
      yield* await checkEvents(gate, events)
    },
    getRetryAdvice: async (request) => (await resolve()).getRetryAdvice?.(request),
  }
}

async function checkEvents(gate: Gate, events: StreamEvent[]): Promise<StreamEvent[]> {
  const done = events.findLast((event): event is Done => event.type === 'response_done')
  if (!done) return []
  const checked = await checkResponse(gate, done.response)
  const streamed = events.map((event) => (event.type === 'output_text_delta' ? event.delta : '')).join('')
  if (!checked && streamed === textsOf(done.response.output).join('')) return events
  const response = checked ?? done.response
  return [
    { type: 'response_started' },
    { type: 'output_text_delta', delta: textsOf(response.output).join('') },
    { type: 'response_done', response },
  ]
}

/** The response as the user may see it, if that differs. */
async function checkResponse<Response extends { output: AgentOutputItem[] }>(
  gate: Gate,
  response: Response,
): Promise<Response | undefined> {
  const text = await gate.replacement(textsOf(response.output))
  if (text === undefined) return undefined
  const last = response.output.findLast(isMessage)
  const output = response.output.flatMap((item): AgentOutputItem[] => {
    if (item === last) return [{ ...last, content: [{ type: 'output_text', text }], providerData: undefined }]
    return isMessage(item) ? [] : [item]
  })
  return { ...response, output, providerData: undefined }
}

function isMessage(item: AgentOutputItem): item is AssistantMessageItem {
  return 'role' in item && item.role === 'assistant'
}

function textsOf(output: AgentOutputItem[]): string[] {
  const parts = output.filter(isMessage).flatMap(({ content }) => content)
  return parts.map((part) => (part.type === 'output_text' ? part.text : part.type === 'refusal' ? part.refusal : ''))
}
