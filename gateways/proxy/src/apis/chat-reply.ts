import { isObject, type Json, stringifyJson } from '@cordon/protocol'
import type { Kind, Screens } from '../screens.ts'
import type { Call, Ending, MessageOf, Reply, Send, Turn } from './api.ts'
import {
  addUsage,
  endedEarly,
  type Fields,
  invalid,
  listAt,
  newId,
  objectAt,
  partsAt,
  readArguments,
  StreamError,
  textAt,
  textOf,
} from './fields.ts'
import { secondsNow } from './openai.ts'

/** The fields that clients show. Other providers added those for reasoning. */
const TEXT_FIELDS: readonly Kind[] = ['content', 'refusal', 'reasoning_content', 'reasoning']
const KNOWN_FIELDS: ReadonlySet<string> = new Set([...TEXT_FIELDS, 'role', 'tool_calls', 'annotations'])

interface Numbered {
  index: Json | undefined
  call: Fields
}

export function chatTurn(message: Fields, path: string): MessageOf<'assistant'> {
  if (message.function_call) throw invalid(`${path}.function_call`, 'the Cordon proxy judges only `tool_calls`')
  return {
    role: 'assistant',
    native: [message],
    text: textOf(partsAt(message.content, `${path}.content`), `${path}.content`),
    calls: listAt(message.tool_calls, `${path}.tool_calls`).map((call) => callOf(call, `${path}.tool_calls`)),
    hasOutside: listAt(message.annotations, `${path}.annotations`).length > 0,
  }
}

function callOf(native: Fields, path: string): Call {
  const kind = native.type ?? 'function'
  if ((kind !== 'function' && kind !== 'custom') || (native.function && native.custom))
    throw invalid(`${path}.type`, 'must be function or custom')
  const { name, arguments: written, input = '' } = objectAt(native[kind], `${path}.${kind}`)
  const args = kind === 'custom' ? { input } : readArguments(written ?? '')
  return { id: textAt(native.id, `${path}.id`), tool: textAt(name, `${path}.name`), args, native }
}

function released({ call: { native }, args }: Ending['calls'][number]): Fields {
  if (!args) return native
  if (isObject(native.custom)) return { ...native, custom: { ...native.custom, input: args.input ?? '' } }
  return { ...native, function: { ...(native.function as Fields), arguments: stringifyJson(args) } }
}

export class ChatReply implements Reply {
  readonly #request: Fields
  readonly #screens: Screens
  readonly #send: Send | undefined
  /** The response without its choices and usage. */
  #envelope: Fields | undefined
  #choice: Fields = { index: 0 }
  #shown: Fields = { role: 'assistant', content: null }
  #usage: Json | undefined
  #hasBegun = false

  constructor(request: Fields, screens: Screens, send?: Send) {
    this.#request = request
    this.#screens = screens
    this.#send = send
  }

  async read({ choices, usage, ...envelope }: Fields): Promise<Turn> {
    const [choice, ...others] = listAt(choices, 'choices')
    if (others.length > 0) throw invalid('choices', 'must hold one choice')
    const { message: given, ...rest } = objectAt(choice, 'choices.0')
    const written = objectAt(given, 'message')
    const message = chatTurn(written, 'message')
    this.#envelope = envelope
    this.#choice = rest
    this.#usage = addUsage(this.#usage, usage)
    if (message.hasOutside) await this.#screens.taint()
    for (const field of TEXT_FIELDS) {
      const text = textAt(written[field] ?? '', field)
      const [shown = ''] = await this.#screens.whole(field, [text])
      if (text) this.#add(field, shown)
      else if (field in written) this.#shown[field] ||= written[field] as Json
      // They spell out the text as the model wrote it.
      if (shown !== text && rest.logprobs) rest.logprobs = null
    }
    Object.assign(this.#shown, await this.#others(written))
    return { id: undefined, message }
  }

  async relay(events: AsyncIterable<Fields>): Promise<Turn> {
    const written: Fields = { role: 'assistant', content: null }
    const calls: Numbered[] = []
    let [finish, used]: (Json | undefined)[] = []
    for await (const event of events) {
      if (event.error) throw new StreamError(event)
      const { choices, usage, obfuscation: _, ...envelope } = event
      used = usage ?? used
      for (const { delta, logprobs: _, ...choice } of listAt(choices, 'choices')) {
        if ((choice.index ?? 0) !== 0) throw invalid('choices', 'must hold one choice')
        this.#envelope ??= envelope
        for (const chunk of this.#begin()) this.#send?.(chunk)
        await this.#take(objectAt(delta ?? {}, 'delta'), written, calls)
        if (choice.finish_reason) [finish, this.#choice] = [choice.finish_reason, choice]
      }
    }
    if (!finish) throw endedEarly()
    await this.#screens.flush()
    this.#usage = addUsage(this.#usage, used)
    const others = await this.#others(written)
    Object.assign(this.#shown, others)
    if (Object.keys(others).length > 0) this.#send?.(this.#chunk(others))
    if (calls.length > 0) written.tool_calls = calls.map(({ call }) => call)
    return { id: undefined, message: chatTurn(written, 'delta') }
  }

  end({ calls, note }: Ending): ReturnType<Reply['end']> {
    const object = this.#send ? 'chat.completion.chunk' : 'chat.completion'
    this.#envelope ??= { id: newId('chatcmpl-'), object, created: secondsNow(), model: this.#request.model ?? '' }
    const events = this.#begin()
    if (note) {
      const content = this.#shown.content ? `\n\n${note}` : note
      this.#add('content', content)
      events.push(this.#chunk({ content }))
    }
    if (calls.length > 0) this.#shown.tool_calls = calls.map(released)
    events.push(...calls.map((call, index) => this.#chunk({ tool_calls: [{ index, ...released(call) }] })))

    const given = this.#choice.finish_reason
    const isOwn = !given || note || (given === 'tool_calls' && calls.length === 0)
    const choice = { ...this.#choice, finish_reason: isOwn ? (calls.length > 0 ? 'tool_calls' : 'stop') : given }
    const usage = this.#usage ?? (given ? undefined : { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 })
    const wantsUsage = isObject(this.#request.stream_options) && this.#request.stream_options.include_usage
    events.push({
      ...this.#envelope,
      choices: [{ ...choice, delta: {} }],
      ...(usage && given && !wantsUsage && { usage }),
    })
    if (usage && wantsUsage) events.push({ ...this.#envelope, choices: [], usage })
    const body = { ...this.#envelope, choices: [{ ...choice, message: this.#shown }], ...(usage && { usage }) }
    return { shown: { id: undefined, message: chatTurn(this.#shown, 'message') }, body, events }
  }

  async #take({ tool_calls: pieces, role: _, ...delta }: Fields, written: Fields, calls: Numbered[]): Promise<void> {
    for (const { index, ...piece } of listAt(pieces, 'tool_calls')) {
      // Some providers give no index, or the same one to each of several calls.
      const last = calls.findLast((one) => one.index === index)?.call
      if (last && !(piece.id && last.id && piece.id !== last.id)) mergeCall(last, piece)
      else calls.push({ index, call: mergeCall({}, piece) })
    }
    if (listAt(delta.annotations, 'annotations').length > 0) await this.#screens.taint()
    for (const [field, value] of Object.entries(delta)) {
      if (value === null || value === '') continue
      written[field] = extend(written[field], value)
      if (!TEXT_FIELDS.includes(field as Kind)) continue
      // Reasoning is over once the answer begins, and its last word must not come after that.
      if (field === 'content') await this.#screens.flush('reasoning', 'reasoning_content')
      this.#screens.write(field as Kind, textAt(value, field), (text) => {
        this.#add(field, text)
        this.#send?.(this.#chunk({ [field]: text }))
      })
    }
  }

  /** A field that the proxy does not know passes only if screening would leave it as it is. */
  async #others(written: Fields): Promise<Fields> {
    const kept: Fields = {}
    for (const [field, value] of Object.entries(written)) {
      const isKnown = KNOWN_FIELDS.has(field)
      if (field === 'annotations' || (!isKnown && (await this.#screens.isPlain(value)))) kept[field] = value
    }
    return kept
  }

  #add(field: string, text: string): void {
    this.#shown[field] = extend(this.#shown[field], text)
  }

  #begin(): Fields[] {
    if (this.#hasBegun) return []
    this.#hasBegun = true
    return [this.#chunk({ role: 'assistant', content: '' })]
  }

  #chunk(delta: Fields): Fields {
    return { ...this.#envelope, choices: [{ index: 0, delta, finish_reason: null }] }
  }
}

function extend(sofar: Json | undefined, more: Json): Json {
  if (typeof sofar === 'string' && typeof more === 'string') return sofar + more
  if (!Array.isArray(sofar) || !Array.isArray(more)) return more
  sofar.push(...more)
  return sofar
}

/** Arguments come in pieces. Of any other field, the last value that is not empty stands. */
function mergeCall(call: Fields, piece: Fields): Fields {
  for (const [key, value] of Object.entries(piece)) {
    const sofar = call[key]
    if (isObject(value)) call[key] = mergeCall(isObject(sofar) ? sofar : {}, value)
    else if (value !== null && (key === 'arguments' || key === 'input')) call[key] = extend(sofar, value)
    else if (value !== null && value !== '') call[key] = value
  }
  return call
}
