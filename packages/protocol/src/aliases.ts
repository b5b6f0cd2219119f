import { hash } from 'node:crypto'
import { LRUCache } from 'lru-cache'

const PREFIX = 'keyed-'
const [ID_LENGTH, CHECK_LENGTH] = [24, 8]
export const ALIAS_LENGTH = PREFIX.length + ID_LENGTH + CHECK_LENGTH
/** An alias at the end of a string in JSON text. */
export const ALIASES_IN_JSON = /keyed-[0-9a-f]{32}(?=")/g

const SHA_256 = /^[0-9a-f]{64}$/i
const TOOL_PART = /^tool:[^:]*:/
/** The sources that the fabric names by its own ids, which say nothing of their content. */
const CONTENT_FREE =
  /^(?:tool:[^:]*|server:[\w.-]+(?::[\w/]+)?|(?:prompt|memory):[\w:@-]+(?:\.\d+)?|(?:agent|summary|reader|refused|host|log|checkpoint):[\w:@-]+)$/

const made = new LRUCache<string, string>({ max: 20_000 })

/**
 * Keyed stand-ins for names and digests, which are all that logs, events and indexes hold. An alias carries a check
 * that needs the key, so a name that only looks like one gets an alias too, and a real one is left as it is.
 */
export class Aliases {
  readonly key: string
  readonly #tenant: string

  /** `key` is of fixed length, which makes a cut SHA-256 of it and a text a sound MAC. */
  constructor(key: string, tenant: string) {
    this.key = key
    this.#tenant = tenant
  }

  /** A source keeps its tool, so that `tool:patient:jane` becomes `tool:patient:keyed-…`. A digest is taken too. */
  source(name: string): string {
    if (CONTENT_FREE.test(name)) return name
    if (SHA_256.test(name)) return this.digest(name)
    const kept = TOOL_PART.exec(name)?.[0] ?? ''
    return this.#isAlias(name.slice(kept.length)) ? name : kept + this.#remembered('source', name)
  }

  /** The same in every tenant, so that one content can be searched for across them. */
  digest(digest: string): string {
    return this.#isAlias(digest) ? digest : this.#make(`digest\n${digest.toLowerCase()}`)
  }

  /** For an author or a reader. */
  person(name: string): string {
    return this.#isAlias(name) ? name : this.#remembered('person', name)
  }

  /** For the end user that a run acts for. */
  user(id: string): string {
    return this.#remembered('user', id)
  }

  /** For anything else that is only ever looked up. */
  mark(kind: string, text: string): string {
    return this.#mac(`${kind}\n${this.#tenant}\n${text}`).slice(0, ID_LENGTH)
  }

  #remembered(kind: string, name: string): string {
    const text = `${kind}\n${this.#tenant}\n${name}`
    const known = made.get(this.key + text)
    if (known) return known
    const alias = this.#make(text)
    made.set(this.key + text, alias)
    return alias
  }

  #make(text: string): string {
    return this.#checked(this.#mac(text).slice(0, ID_LENGTH))
  }

  #checked(id: string): string {
    return PREFIX + id + this.#mac(`check\n${id}`).slice(0, CHECK_LENGTH)
  }

  #isAlias(text: string): boolean {
    if (text.length !== ALIAS_LENGTH || !text.startsWith(PREFIX)) return false
    return text === this.#checked(text.slice(PREFIX.length, -CHECK_LENGTH))
  }

  #mac(text: string): string {
    return hash('sha256', this.key + JSON.stringify(text))
  }
}

/** Contained sources, found by name or digest although they are held by alias. So a block outlives an erased name. */
export class ContainedSources extends Map<string, string> {
  readonly aliases: Aliases

  constructor(targets: Iterable<[string, string]>, aliases: Aliases) {
    super(targets)
    this.aliases = aliases
  }

  override get(source: string): string | undefined {
    return super.get(source) ?? super.get(this.aliases.source(source))
  }

  override has(source: string): boolean {
    return this.get(source) !== undefined
  }
}
