import { parseJson, stringifyJson } from '@cordon/protocol/json'
import { callbackHandlerPrefersStreaming } from '@langchain/core/callbacks/base'
import { CallbackManager } from '@langchain/core/callbacks/manager'
import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { BaseMessage } from '@langchain/core/messages'
import { RunnableBinding, type RunnableConfig } from '@langchain/core/runnables'
import type { Gate } from './gate.ts'

/**
 * The model, hidden from the callbacks that feed `stream` and `streamEvents`: they would get each token before any
 * middleware does. The checked message reaches them when its step ends. Tracers still see the call.
 */
export function withoutStreaming<Model extends object>(model: Model): Model {
  if (RunnableBinding.isRunnableBinding(model))
    return new RunnableBinding({ ...model, bound: withoutStreaming(model.bound) }) as Model
  const bindTools = (...parameters: Parameters<NonNullable<BaseChatModel['bindTools']>>): object => {
    const bound = (model as Required<BaseChatModel>).bindTools(...parameters)
    return override(bound, 'invoke', (input: never, config: RunnableConfig) => bound.invoke(input, quiet(config)))
  }
  return override(model, 'bindTools', bindTools)
}

function override<Target extends object>(target: Target, name: string, value: unknown): Target {
  return new Proxy(target, { get: (_, key): unknown => (key === name ? value : Reflect.get(target, key)) })
}

function quiet(config: RunnableConfig): RunnableConfig {
  const { callbacks = [] } = config
  if (Array.isArray(callbacks))
    return { ...config, callbacks: callbacks.filter((handler) => !callbackHandlerPrefersStreaming(handler as never)) }
  const copy = CallbackManager.prototype.copy.call(callbacks)
  for (const handler of copy.handlers.filter(callbackHandlerPrefersStreaming)) copy.removeHandler(handler)
  return { ...config, callbacks: copy }
}

/** Changes the response in place, because the agent keeps a reference of its own to the model's message. */
export async function checkResponse<Response>(gate: Gate, response: Response): Promise<Response> {
  if (BaseMessage.isInstance(response)) {
    await checkMessage(gate, response)
    return response
  }
  const structured = response as { messages?: BaseMessage[]; structuredResponse?: unknown }
  for (const message of structured.messages ?? []) await checkMessage(gate, message)
  if (structured.structuredResponse !== undefined) {
    const json = await gate.replacement([stringifyJson(structured.structuredResponse)])
    if (json !== undefined) structured.structuredResponse = parseJson(json)
  }
  return response
}

async function checkMessage(gate: Gate, message: BaseMessage): Promise<void> {
  const text = await gate.replacement([message.text])
  if (text === undefined) return
  const { content } = message
  setContent(
    message,
    typeof content === 'string' ? text : [...content.filter(({ type }) => type !== 'text'), { type: 'text', text }],
  )
}

export function setContent(message: BaseMessage, content: BaseMessage['content']): void {
  message.content = content
  // A message is serialised from the fields that it was made with.
  message.lc_kwargs.content = content
}
