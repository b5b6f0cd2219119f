import { CordonError, EVENT_STREAM, eventSubject, LIMITS, parseAs } from '@cordon/protocol'
import type { NatsConnection } from '@nats-io/transport-node'
import { CreateRequest, confine } from './consumer-config.ts'

interface ConsumerInfo {
  name: string
  config: { name?: string; durable_name?: string | undefined }
}

type Answer = Partial<ConsumerInfo> & { error?: { description: string } }

/** One tenant's view of the stream. Its consumers' real names start with its tag, which it never has to know. */
export class TenantConsumers {
  readonly #nats: NatsConnection
  readonly #tenant: string
  readonly #tag: string

  constructor(nats: NatsConnection, tenant: string, tag: string) {
    this.#nats = nats
    this.#tenant = tenant
    this.#tag = tag
  }

  realName(name: string | undefined): string {
    if (name && /^[\w-]{1,64}$/.test(name)) return `${this.#tag}_${name}`
    throw new CordonError('invalid_request', 'a consumer\'s name is 1 to 64 letters, digits, "_" or "-"')
  }

  async create(name: string | undefined, body: unknown): Promise<object> {
    const { config, action } = parseAs(CreateRequest, body)
    const real = this.realName(name)
    const request = { stream_name: EVENT_STREAM, action, config: confine(this.#tenant, real, config) }
    const existing = await this.#realNames()
    if (existing.length >= LIMITS.tenantConsumers && !existing.includes(real))
      throw new CordonError('overloaded', `a tenant has at most ${LIMITS.tenantConsumers} consumers; delete one`)
    return this.#disguise(await this.#ask(`CONSUMER.CREATE.${EVENT_STREAM}.${real}`, request))
  }

  async info(name: string | undefined): Promise<object> {
    return this.#disguise(await this.#ask(`CONSUMER.INFO.${EVENT_STREAM}.${this.realName(name)}`))
  }

  delete(name: string | undefined): Promise<object> {
    return this.#ask(`CONSUMER.DELETE.${EVENT_STREAM}.${this.realName(name)}`)
  }

  async names(): Promise<string[]> {
    return (await this.#realNames()).map((real) => this.#ownName(real))
  }

  /** The stream's settings without its state, which counts every tenant's events. */
  async stream(): Promise<object> {
    const { type, config, created, error } = await this.#ask<Record<string, object>>(`STREAM.INFO.${EVENT_STREAM}`)
    if (error) return { type, error }
    const state = { messages: 0, bytes: 0, first_seq: 0, last_seq: 0, consumer_count: (await this.names()).length }
    return {
      type,
      created,
      state,
      config: { ...config, subjects: [eventSubject(this.#tenant, '>')], allow_direct: false },
    }
  }

  async #realNames(): Promise<string[]> {
    const names: string[] = []
    for (let more = true; more; ) {
      const subject = `CONSUMER.NAMES.${EVENT_STREAM}`
      const page = await this.#ask<{ consumers?: string[]; total?: number }>(subject, { offset: names.length })
      names.push(...(page.consumers ?? []))
      more = Boolean(page.consumers?.length) && names.length < (page.total ?? 0)
    }
    return names.filter((name) => name.startsWith(`${this.#tag}_`))
  }

  #disguise(answer: Answer): object {
    if (!answer.name || !answer.config) return answer
    const name = this.#ownName(answer.name)
    return { ...answer, name, config: { ...answer.config, name, durable_name: answer.config.durable_name && name } }
  }

  #ownName(real: string): string {
    return real.slice(this.#tag.length + 1)
  }

  async #ask<T = Answer>(subject: string, body?: object): Promise<T> {
    const payload = body ? JSON.stringify(body) : ''
    return (await this.#nats.request(`$JS.API.${subject}`, payload, { timeout: LIMITS.deadlineMs })).json<T>()
  }
}
