import { randomUUID } from 'node:crypto'
import { type Card, type Json, LIMITS } from '@cordon/protocol'
import type { Cordon, Run } from '@cordon/sdk'
import type { Call, Message, ModelRequest } from './apis/api.ts'
import { digest, History, uniqueCallId } from './history.ts'
import { References } from './references.ts'
import type { Store } from './store.ts'

/** A call with the id that the fabric knows it by. Providers reuse theirs. */
export interface NamedCall extends Call {
  callId: string
}

/** What the provider gets where the client has a message. */
export interface Patch {
  before?: Message[]
  /** The message itself is left out. */
  drop?: boolean
  /** A result's content, as the fabric gave it. */
  content?: Json
}

/** What the proxy knows of a conversation between two requests. All that it enforces is in the run. */
export interface Notes {
  run: string
  /** By key, each message that the run has seen, with the secret of its patch if it has one. */
  seen: Record<string, string>
  /** By the provider's id, the calls that the client was given and has not answered. A gateway's have no `callId`. */
  released: Record<string, { callId?: string; readBack?: boolean }>
  /** Calls that were held. `shownAs` is the digest of the turn that asked about them. */
  held?: { calls: NamedCall[]; shownAs?: string; card?: Pick<Card, 'id' | 'code'> | undefined } | undefined
  /** The sources that the proxy has tainted the run with. */
  taints: string[]
  /** Sources that must taint the run before it goes on. */
  owed?: string[]
  /** The labels of results that the provider was found fit to get. */
  cleared: string[]
  /** The tools whose calls an MCP gateway judges in this run. */
  gatewayTools?: string[]
  /** The digest of the messages that were taken in by the last request. */
  taken?: string
  /** For a provider that keeps the history: the response's id for the client and for it, and what it still lacks. */
  kept?: { shownId: string; id: string | undefined; unsent: Message[] } | undefined
  version?: string | undefined
}

export interface Caller {
  cordon: Cordon
  /** Who the caller is to the fabric. */
  agent: string
  /** A digest of the caller's key for the provider. */
  credential: string
  /** The run that a header or a token names. */
  run: string | undefined
  /** The end user that a header names. */
  user: string | undefined
}

export const UNSEEN_HISTORY = 'proxy:unseen-history'

/** One request's hold on a conversation: its run, what is known of its history, and what it adds to that. */
export class Conversation {
  readonly history: History
  notes: Notes
  /** How many of the request's messages the run has been told of. */
  taken = 0
  readonly #store: Store
  readonly #cordon: Cordon
  readonly #request: ModelRequest
  readonly #scope: string
  readonly #references: References
  /** Where the notes of a named run are. */
  readonly #slot: string | undefined
  readonly #patches = new Map<string, Patch | undefined>()

  private constructor(store: Store, { cordon, agent, credential, run, user }: Caller, request: ModelRequest) {
    this.#store = store
    this.#cordon = cordon
    this.#request = request
    this.#scope = run ? digest(agent, run) : digest(agent, credential, user ?? null, request.user ?? null)
    const named = run ?? (request.conversation && `proxy-${digest(this.#scope, request.conversation).slice(0, 32)}`)
    this.#slot = named ? digest('run', this.#scope, named) : undefined
    this.#references = new References(store, this.#scope)
    const messages = request.messages.map((message) => this.#references.resolve(message))
    this.history = new History(digest('history', this.#scope, request.previous ?? null), messages)
    this.notes = (this.#slot && store.get<Notes>(this.#slot)) || newNotes(named || undefined)
  }

  static async open(store: Store, caller: Caller, request: ModelRequest): Promise<Conversation> {
    const conversation = new Conversation(store, caller, request)
    if (conversation.#slot) conversation.#align()
    else await conversation.#recognise()
    return conversation
  }

  get isNamed(): boolean {
    return this.#slot !== undefined
  }

  get run(): Run {
    return this.#cordon.run(this.notes.run)
  }

  /** A message whose patch is lost counts as unseen, so that it is screened again. */
  hasSeen(at: number): boolean {
    const secret = this.notes.seen[this.history.keys[at] as string]
    return secret === '' || this.patchAt(at) !== undefined
  }

  patchAt(at: number): Patch | undefined {
    const secret = this.notes.seen[this.history.keys[at] as string]
    if (secret && !this.#patches.has(secret)) this.#patches.set(secret, this.#store.get<Patch>(secret))
    return secret ? this.#patches.get(secret) : undefined
  }

  see(at: number, patch?: Patch): void {
    const secret = patch ? this.#store.add(patch) : ''
    if (patch) this.#patches.set(secret, patch)
    this.notes.seen[this.history.keys[at] as string] = secret
  }

  /** Saves the notes for the request that follows this reply. */
  answered(message: Message, patch: Patch | undefined): void {
    // The provider adds each request to such a conversation, so the same words again are a new message.
    if (this.#request.conversation) this.taken = 0
    if (this.#request.isKept) this.#references.keep(message)
    this.history.push(message)
    this.see(this.history.messages.length - 1, patch)
    const aliases = [uniqueCallId(message), this.notes.kept?.shownId].flatMap((id) => (id ? [this.#alias(id)] : []))
    this.#save([this.history.prefixes.at(-1) as string, ...aliases])
  }

  /** Saves the notes for a retry, which then neither repeats a prompt nor leaves the run. */
  failed(): void {
    // A first message may be a stranger's too, and nothing is lost if its retry starts anew.
    const isFirst = !this.#slot && this.history.tailStart === 0 && !this.#request.previous
    if (!isFirst) this.#save([this.history.prefixes[this.taken] as string])
  }

  /** In a named run, new messages are those after the last turn that it gave, or after the last request. */
  #align(): void {
    const { messages, prefixes } = this.history
    const lastTurn = messages.findLastIndex(({ role }, at) => role === 'assistant' && this.hasSeen(at))
    this.taken = Math.max(lastTurn + 1, prefixes.lastIndexOf(this.notes.taken ?? ''))
  }

  /** The first request that continues a reply takes its run. Any other that shares some history is a branch. */
  async #recognise(): Promise<void> {
    const { messages, prefixes, tailStart } = this.history
    for (let length = messages.length; length >= 0; length--) {
      const id = length > 0 ? uniqueCallId(messages[length - 1]) : this.#request.previous
      const names = [prefixes[length] as string, ...(id ? [this.#alias(id)] : [])]
      let parent: Notes | undefined
      for (const name of names) {
        for (const secret of this.#store.list(name)) {
          const isMine = length >= tailStart && this.#store.claim(secret)
          if (isMine || !parent) parent = this.#store.get<Notes>(secret) ?? parent
          if (!isMine || !parent) continue
          this.notes = parent
          this.taken = length
          return
        }
      }
      // What a failed request left is for its retry alone.
      const isReply = length === 0 || messages[length - 1]?.role === 'assistant'
      if (parent && isReply) return this.#branch(parent, length)
    }
  }

  async #branch(parent: Notes, length: number): Promise<void> {
    const fresh = newNotes()
    const held = parent.held && { ...parent.held, card: undefined }
    this.notes = { ...parent, run: fresh.run, released: {}, cleared: [], gatewayTools: [], held, version: undefined }
    this.taken = length
    // Strangers who exchange the same greeting have nothing to inherit from each other.
    if (parent.cleared.length === 0 && !this.history.messages.slice(0, length).some(({ role }) => role === 'tool')) {
      this.notes.owed = parent.taints
      this.notes.taints = []
      return
    }
    const from = this.#cordon.run(parent.run)
    await from.fork((await from.checkpoint()).checkpoint as string, fresh.run)
  }

  #alias(id: string): string {
    return digest('id', this.#scope, id)
  }

  #save(names: string[]): void {
    const { keys, prefixes } = this.history
    const notes = { ...this.notes, taken: prefixes[this.taken], version: randomUUID() }
    if (!this.#slot) {
      const current = new Set(keys)
      const seen = Object.entries(notes.seen).filter(([key]) => current.has(key))
      const secret = this.#store.add({ ...notes, seen: Object.fromEntries(seen) })
      for (const name of names) this.#store.append(name, secret)
      return
    }
    // Several requests of one named run may be under way at once.
    const latest = this.#store.get<Notes>(this.#slot)
    const other = latest?.version === this.notes.version ? undefined : latest
    const seen = Object.entries({ ...other?.seen, ...notes.seen }).slice(-2 * LIMITS.contextParts)
    const released = { ...other?.released, ...notes.released }
    this.#store.put(this.#slot, { ...notes, seen: Object.fromEntries(seen), released, held: notes.held ?? other?.held })
  }
}

function newNotes(run = `proxy-${randomUUID()}`): Notes {
  return { run, seen: {}, released: {}, taints: [], cleared: [] }
}
