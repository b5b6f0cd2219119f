import type { LanguageModelMiddleware } from 'ai'
import type { Gate } from './gate.ts'

type Call = Parameters<NonNullable<LanguageModelMiddleware['wrapGenerate']>>[0]
type Generated = Awaited<ReturnType<Call['doGenerate']>>
type Streamed = Awaited<ReturnType<Call['doStream']>>
type Content = Generated['content']
type Part = Streamed['stream'] extends ReadableStream<infer Item> ? Item : never

/** Chat interfaces show both of these to the user. */
const SHOWN = ['reasoning', 'text'] as const
type Shown = (typeof SHOWN)[number]

/** Reports the prompt before the model reads it, and checks what the model says before anyone else does. */
export function modelMiddleware(gate: Gate): LanguageModelMiddleware {
  return {
    specificationVersion: 'v3',
    async wrapGenerate({ params, doGenerate }: Call): Promise<Generated> {
      await reportPrompt(gate, params.prompt)
      const generated = await doGenerate()
      let { content } = generated
      for (const kind of SHOWN) content = await checkContent(gate, content, kind)
      if (content === generated.content) return generated
      return { ...generated, content, response: { ...generated.response, body: undefined } }
    },
    async wrapStream({ params, doStream }: Call): Promise<Streamed> {
      await reportPrompt(gate, params.prompt)
      const streamed = await doStream()
      return { ...streamed, stream: streamed.stream.pipeThrough(checkedStream(gate)) }
    },
  }
}

async function reportPrompt(gate: Gate, prompt: Call['params']['prompt']): Promise<void> {
  const messages = prompt.filter(({ role }) => role !== 'system')
  const last = messages.at(-1)
  if (last?.role !== 'user') return
  const texts = last.content.flatMap((part) => (part.type === 'text' ? [part.text] : []))
  const position = messages.length - 1
  await gate.input({ text: texts.join('\n'), position, unseen: position > 0 || texts.length < last.content.length })
}

async function checkContent(gate: Gate, content: Content, kind: Shown): Promise<Content> {
  const text = await gate.replacement(content.map((part) => (part.type === kind ? part.text : '')))
  return text === undefined ? content : replace(content, (part) => part.type === kind, [{ type: kind, text }])
}

/** Holds a step back until it is whole: any prefix of a text may be the start of a secret or of an image. */
function checkedStream(gate: Gate): TransformStream<Part, Part> {
  let parts: Part[] = []
  return new TransformStream({
    transform: (part: Part): void => void parts.push(part),
    async flush(controller: TransformStreamDefaultController<Part>): Promise<void> {
      for (const kind of SHOWN) parts = await checkParts(gate, parts, kind)
      for (const part of parts) controller.enqueue(part)
    },
  })
}

async function checkParts(gate: Gate, parts: Part[], kind: Shown): Promise<Part[]> {
  const type = `${kind}-delta` as const
  const delta = await gate.replacement(parts.map((part) => (part.type === type ? part.delta : '')))
  if (delta === undefined) return parts
  const id = crypto.randomUUID()
  return replace(
    parts.filter((part) => part.type !== 'raw'),
    (part) => part.type.startsWith(`${kind}-`),
    [
      { type: `${kind}-start`, id },
      { type, id, delta },
      { type: `${kind}-end`, id },
    ],
  )
}

/** Puts `fresh` where the first old item stood, and drops the other old ones. */
function replace<Item>(items: Item[], isOld: (item: Item) => boolean, fresh: Item[]): Item[] {
  const first = items.findIndex(isOld)
  return items.flatMap((item, index) => (index === first ? fresh : isOld(item) ? [] : [item]))
}
