import { CARD_HEADING, readCardReply } from '@cordon/protocol'
import type { Api, Message, MessageOf, ModelRequest } from './apis/api.ts'
import { type Conversation, type Patch, UNSEEN_HISTORY } from './conversation.ts'
import { type Guard, PROVIDER_TOOL } from './guard.ts'
import { contentDigest } from './history.ts'

const DECLINED = 'The user said no, and this call did not run. Do not make it again.'
const UNCONFIRMED = 'Cordon held this call, and it did not run. Make it again only if the user still wants it.'
const CONTINUE = /^\W*continue\W*$/i
/** A try at a card's code, which must not reach the model even if it is mistyped. */
const CODE = /^\W*(?:yes\W*)?\d[\d\s-]{3,10}\W*$/i

/** Tells the run of all in a request that it has not seen. */
export async function takeIn(conversation: Conversation, request: ModelRequest, guard: Guard, api: Api): Promise<void> {
  const { history, notes } = conversation
  const { messages } = history
  const from = conversation.taken
  const promptsFrom = Math.max(from, history.tailStart)
  const sources = new Set(notes.owed)
  if (request.previous || request.conversation) sources.add('proxy:provider-history')
  for (const [at, message] of messages.entries()) {
    const isPrompt = message.role === 'user' && at >= promptsFrom
    if (message.role === 'system' || message.role === 'tool') continue
    if (message.role === 'user' && message.attachments.length > 0) sources.add('proxy:attachment')
    if (message.role === 'assistant' && message.hasOutside) sources.add(PROVIDER_TOOL)
    if (!isPrompt && !conversation.hasSeen(at)) sources.add(UNSEEN_HISTORY)
  }
  const hasPrompt = messages.some(({ role }, at) => role === 'user' && at >= promptsFrom)
  if (!hasPrompt && from === 0 && Object.keys(notes.seen).length === 0 && !conversation.isNamed)
    await guard.unseenPrompt()

  for (const [at, message] of messages.entries()) {
    if (message.role === 'tool') {
      const isAwaited = at >= from && Object.hasOwn(notes.released, message.id)
      if (isAwaited || !conversation.hasSeen(at)) {
        const content = await guard.result(message)
        conversation.see(at, content === undefined ? undefined : { content })
      }
    } else if (message.role === 'user' && at >= promptsFrom) {
      conversation.see(at, await hear(message, messages[history.tailStart - 1], conversation, guard, api))
    }
    if (at >= promptsFrom) conversation.taken = at + 1
  }
  // The prompt goes first, since the first one fixes the run's profile.
  for (const source of sources) await guard.taint(source)
}

/** A user's message either answers what Cordon asked, and is kept from the model, or is a prompt. */
async function hear(
  message: MessageOf<'user'>,
  asked: Message | undefined,
  { notes }: Conversation,
  guard: Guard,
  api: Api,
): Promise<Patch | undefined> {
  const { held } = notes
  if (!held) return void (await guard.prompt(message))
  const unanswered = (text: string): Message[] => {
    notes.held = undefined
    return held.calls.map((call) => api.refusal(call, text))
  }
  const isReply =
    held.shownAs !== undefined && message.attachments.length === 0 && (!asked || contentDigest(asked) === held.shownAs)
  const accept = isReply ? readCardReply(message.text, held.card ?? {}) : undefined
  if (held.card && accept !== undefined) {
    await guard.confirm(held.card.id, accept, accept ? held.card.code : undefined)
    notes.held = { calls: held.calls }
    return { drop: true, before: accept ? [] : unanswered(DECLINED) }
  }
  const isYes = readCardReply(message.text, {}) === true
  // The calls are judged again. Unless someone has approved them meanwhile, Cordon asks once more.
  if (isReply && (isYes || CONTINUE.test(message.text) || CODE.test(message.text))) return { drop: true }
  await guard.prompt(message)
  return { before: unanswered(UNCONFIRMED) }
}

/** The history as the provider gets it: with results as the fabric gave them, and without cards and their answers. */
export function providerView(conversation: Conversation, api: Api): Message[] {
  let followsCard = false
  return conversation.history.messages.flatMap((message, at): Message[] => {
    const { before = [], drop, content } = conversation.patchAt(at) ?? {}
    // A card is recognised by its heading too, since the history around it may have been edited.
    const isCard = message.role === 'assistant' && message.calls.length === 0 && message.text.includes(CARD_HEADING)
    const isAnswer = followsCard && message.role === 'user' && CODE.test(message.text)
    if (message.role !== 'system') followsCard = isCard
    if (drop || isCard || isAnswer) return before
    return [...before, message.role === 'tool' && content !== undefined ? api.withContent(message, content) : message]
  })
}
