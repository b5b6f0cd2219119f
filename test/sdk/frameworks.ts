import { guard as guardAi } from '@cordon/sdk/adapters/ai'
import { guard as guardLangChain } from '@cordon/sdk/adapters/langchain'
import { guard as guardOpenAi } from '@cordon/sdk/adapters/openai-agents'
import { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { AIMessage, AIMessageChunk } from '@langchain/core/messages'
import { ChatGenerationChunk } from '@langchain/core/outputs'
import { Command, MemorySaver } from '@langchain/langgraph'
import * as agents from '@openai/agents-core'
import { assistantMessage, functionCall, modelStream, ScriptedModel } from '@openai/agents-core/testing'
import * as ai from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import * as langchain from 'langchain'
import { z } from 'zod'

// Each driver runs a script in its real framework. A step is a list of [tool, args] calls, or of text chunks.
// `start` and `approveAll` give { text, paused }; `shown` is all that the model was given, and `stream` all that the user was.

const SCHEMAS = {
  read_ticket: z.object({ id: z.number() }),
  send_email: z.object({ to: z.string(), body: z.string() }),
}
const isText = (step) => typeof step[0] === 'string'
const id = () => crypto.randomUUID()

function vercel(run, script, functions, options) {
  const finish = (step) => ({
    finishReason: { unified: isText(step) ? 'stop' : 'tool-calls' },
    usage: { inputTokens: {}, outputTokens: {} },
  })
  const calls = (step) =>
    step.map(([toolName, input]) => ({ type: 'tool-call', toolCallId: id(), toolName, input: JSON.stringify(input) }))
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const step = script.shift()
      const content = isText(step) ? step.map((text) => ({ type: 'text', text })) : calls(step)
      return { content, ...finish(step), warnings: [] }
    },
    async doStream() {
      const step = script.shift()
      const deltas = step.map((delta) => ({ type: 'text-delta', id: 't', delta }))
      const parts = isText(step)
        ? [{ type: 'text-start', id: 't' }, ...deltas, { type: 'text-end', id: 't' }]
        : calls(step)
      return { stream: ai.simulateReadableStream({ chunks: [...parts, { type: 'finish', ...finish(step) }] }) }
    },
  })
  const tools = Object.fromEntries(
    Object.entries(functions).map(([name, execute]) => [name, ai.tool({ inputSchema: SCHEMAS[name], execute })]),
  )
  const settings = () => ({ ...guardAi(run, { model, tools }, options), stopWhen: ai.stepCountIs(9) })
  const messages = []
  let requests = []
  const turn = async (message) => {
    messages.push(message)
    const result = await ai.generateText({ ...settings(), messages })
    messages.push(...result.response.messages)
    requests = result.content.filter(({ type }) => type === 'tool-approval-request')
    return { text: result.text, paused: requests.length }
  }
  return {
    start: (content) => turn({ role: 'user', content }),
    approveAll: () =>
      turn({
        role: 'tool',
        content: requests.map(({ approvalId }) => ({ type: 'tool-approval-response', approvalId, approved: true })),
      }),
    shown: () => JSON.stringify(model.doGenerateCalls.map(({ prompt }) => prompt)),
    stream: (prompt) => collect(ai.streamText({ ...settings(), prompt }).fullStream),
  }
}

function openAi(run, script, functions, options) {
  const output = (step) =>
    isText(step)
      ? [assistantMessage(step.join(''))]
      : step.map(([name, args]) => functionCall(name, args, { callId: id() }))
  const streamed = (step) => {
    const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 }
    const chunks = isText(step) ? step : []
    return modelStream([
      { type: 'response_started' },
      ...chunks.flatMap((delta) => [
        { type: 'output_text_delta', delta },
        { type: 'model', event: { delta } },
      ]),
      { type: 'response_done', response: { id: id(), usage, output: output(step) } },
    ])
  }
  const model = new ScriptedModel()
  const tools = Object.entries(functions).map(([name, execute]) =>
    agents.tool({ name, description: name, parameters: SCHEMAS[name], execute }),
  )
  const agent = guardOpenAi(run, new agents.Agent({ name: 'Support', model, tools }), options)
  const runner = new agents.Runner({ tracingDisabled: true })
  let saved = ''
  const turn = async (input) => {
    model.enqueue(...script.splice(0).map(output))
    const result = await runner.run(agent, input)
    saved = result.state.toString()
    const paused = result.interruptions.length
    return { text: paused ? '' : result.finalOutput, paused }
  }
  return {
    start: turn,
    async approveAll() {
      const state = await agents.RunState.fromString(agent, saved)
      for (const item of state.getInterruptions()) state.approve(item)
      return turn(state)
    },
    shown: () => JSON.stringify(model.calls.map(({ request }) => request.input)),
    async stream(prompt) {
      model.enqueue(...script.map(streamed))
      return collect(await runner.run(agent, prompt, { stream: true }))
    },
  }
}

function langChain(run, script, functions, options) {
  const prompts = []
  const calls = (step) => step.map(([name, args]) => ({ type: 'tool_call', id: id(), name, args }))
  class Scripted extends BaseChatModel {
    _llmType() {
      return 'scripted'
    }
    bindTools() {
      return this
    }
    async _generate(messages) {
      prompts.push(messages)
      const step = script.shift()
      const message = new AIMessage(isText(step) ? step.join('') : { content: '', tool_calls: calls(step) })
      return { generations: [{ text: message.text, message }] }
    }
    async *_streamResponseChunks(_messages, _options, manager) {
      const step = script.shift()
      for (const fields of isText(step) ? step : [{ content: '', tool_calls: calls(step) }]) {
        const message = new AIMessageChunk(fields)
        const chunk = new ChatGenerationChunk({ text: message.text, message })
        yield chunk
        await manager?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk })
      }
    }
  }
  const tools = Object.entries(functions).map(([name, fn]) => langchain.tool(fn, { name, schema: SCHEMAS[name] }))
  const middleware = [guardLangChain(run, options)]
  const agent = langchain.createAgent({ model: new Scripted({}), tools, middleware, checkpointer: new MemorySaver() })
  const config = { configurable: { thread_id: id() } }
  let interrupts = []
  const turn = async (input) => {
    const result = await agent.invoke(input, config)
    interrupts = result.__interrupt__ ?? []
    return { text: result.messages.at(-1).text, paused: interrupts.length }
  }
  return {
    start: (messages) => turn({ messages }),
    approveAll: () => turn(new Command({ resume: Object.fromEntries(interrupts.map(({ id }) => [id, 'approve'])) })),
    shown: () => JSON.stringify(prompts),
    stream: async (messages) =>
      collect(await agent.stream({ messages }, { ...config, streamMode: ['messages', 'values'] })),
    streamEvents: (messages) => collect(agent.streamEvents({ messages }, { ...config, version: 'v2' })),
  }
}

async function collect(events) {
  const all = []
  for await (const event of events) all.push(JSON.stringify(event))
  return all.join('\n')
}

export const FRAMEWORKS = { 'Vercel AI SDK': vercel, 'OpenAI Agents': openAi, LangChain: langChain }
