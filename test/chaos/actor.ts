import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import type { BaseAnswer, Hook, Label } from '@cordon/protocol'
import { type Cordon, connect } from '@cordon/sdk'
import type { Intent, Journal } from './journal.ts'
import type { Random } from './random.ts'
import type { Rig } from './rig.ts'

const TRIES = 6
const PAUSE_MS = 300
const TWICE_ONE_IN = 20
/** Long enough for any run, so that the load can go on while the API is away. */
export const TOKEN_SECONDS = 86_400

export interface Stage {
  rig: Rig
  journal: Journal
  deadlineMs: number
}

export type Answer = BaseAnswer & { label?: Label; approval?: { id: string } }
export type Body = { eventId?: string; callId?: string; tool?: string; [field: string]: unknown }

/** The fabric stayed away for all of a hook's tries, so the story ends there. */
export class GaveUp extends Error {}

/** An agent with an SDK client on each transport. It writes every answer into the journal. */
export class Actor {
  readonly tenant: string
  readonly agent: string
  readonly clients: Cordon[]
  readonly #journal: Journal

  static async create(stage: Stage, tenant: string, agent: string): Promise<Actor> {
    const token = await stage.rig.token({ tenant, subject: agent, ttlSeconds: TOKEN_SECONDS })
    return new Actor(stage, tenant, agent, token)
  }

  constructor({ rig, journal, deadlineMs }: Stage, tenant: string, agent: string, token: string) {
    this.tenant = tenant
    this.agent = agent
    this.clients = [rig.nats, rig.http].map((url) => connect({ url, token, deadlineMs }))
    this.#journal = journal
  }

  /** Sends a hook under one event id until it gets a recorded answer, and now and then on both transports at once. */
  async send(random: Random, run: string, hook: Hook, fields: Body, intent?: Intent): Promise<Answer> {
    const body = { eventId: randomUUID(), ...fields }
    const isTwice = random.below(TWICE_ONE_IN) === 0
    const clients = isTwice ? this.clients : [this.clients[random.below(4) === 0 ? 1 : 0] as Cordon]
    if (isTwice) this.#journal.counts.sentTwice++
    for (let tries = 0; tries < TRIES; tries++) {
      const answers = await Promise.all(clients.map((client) => this.once(client, run, hook, body, intent)))
      const answer = answers.find(Boolean)
      if (answer) return answer
      await setTimeout(PAUSE_MS)
    }
    throw new GaveUp()
  }

  /** The answer, if it says that it is on record. */
  async once(client: Cordon, run: string, hook: Hook, fields: Body, intent?: Intent): Promise<Answer | undefined> {
    const body = { eventId: randomUUID(), ...fields }
    const answer: Answer = await client.run(run).hook(hook, body as never)
    const { decisionId, verdict, reasons, label } = answer
    const codes = reasons.map(({ code }) => code)
    const { answers, decided, refusals, unrecordedAllows } = this.#journal
    if (decisionId.startsWith('unrecorded-')) {
      if (verdict === 'allow') unrecordedAllows.push(`${this.tenant}/${run} ${hook}`)
      for (const code of codes) refusals[code] = (refusals[code] ?? 0) + 1
      return undefined
    }
    const { eventId, callId, tool } = body
    decided.add(eventId)
    answers.push({
      ...{ tenant: this.tenant, agent: this.agent, run, hook, eventId, callId, tool, decisionId, verdict, codes },
      label: label && { tenantId: label.tenantId, digest: label.digest },
      ...intent,
    })
    return answer
  }

  async close(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.close()))
  }
}
