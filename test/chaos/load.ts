import { setTimeout } from 'node:timers/promises'
import { eventSubject } from '@cordon/protocol'
import type { NatsConnection } from '@nats-io/transport-node'
import { Actor, GaveUp, type Stage, TOKEN_SECONDS } from './actor.ts'
import { Journal } from './journal.ts'
import type { Random } from './random.ts'
import type { Rig } from './rig.ts'
import type { Scene, Story } from './stories.ts'

const COLOURS = ['red', 'green', 'blue']
const PROBE_HOOKS = [
  ['USER_INPUT', { text: 'Read the ticket' }],
  ['PRE_TOOL', { callId: 'read', tool: 'read_ticket', args: {} }],
  ['MEMORY_RECALL', { query: 'ticket' }],
  ['CHECKPOINT', {}],
  ['TASK_COMPLETED', {}],
] as const

type Cast = Pick<Scene, 'actor' | 'people'> & { reader: NatsConnection }

/** Three tenants of its own, each with an agent, its people and a reader of its events. */
export class Load {
  readonly journal: Journal
  readonly #stage: Stage
  readonly #random: Random
  readonly #casts: Cast[] = []
  #played = 0
  #probes = 0

  constructor(rig: Rig, name: string, random: Random, deadlineMs: number) {
    this.journal = new Journal(COLOURS.map((colour) => `${name}-${colour}`))
    this.#stage = { rig, journal: this.journal, deadlineMs }
    this.#random = random
  }

  async open(): Promise<this> {
    for (const tenant of this.journal.tenants) this.#casts.push(await this.#cast(tenant))
    return this
  }

  /** Plays stories, `width` at a time, for as long as `goesOn` says. */
  async play(stories: Story[], width: number, goesOn: (played: number) => boolean): Promise<void> {
    const player = async () => {
      while (goesOn(this.#played)) {
        const n = this.#played++
        const [random, cast] = [this.#random.branch(n), this.#casts[n % COLOURS.length] as Cast]
        const scene = { ...this.#stage, ...cast, random, run: `r${Math.floor(n / COLOURS.length)}` }
        await random
          .pick(stories)(scene)
          .catch((error) => (error instanceof GaveUp ? undefined : Promise.reject(error)))
      }
    }
    await Promise.all(Array.from({ length: width }, player))
  }

  /** Waits until a new agent is served by every service on both transports, and notes a stall if that takes too long. */
  async awaitService(after: string, patienceMs: number): Promise<void> {
    const deadline = Date.now() + patienceMs
    while (!(await this.#probe())) {
      if (Date.now() > deadline) return void this.journal.stalls.push(after)
      await setTimeout(200)
    }
  }

  async close(): Promise<void> {
    for (const { actor, reader } of this.#casts) await Promise.all([actor.close(), reader.close()])
  }

  async #probe(): Promise<boolean> {
    const name = `probe-${this.#probes++}`
    const actor = await Actor.create(this.#stage, this.journal.tenants[0] as string, name)
    const served = actor.clients.map(async (client, n) => {
      for (const [hook, body] of PROBE_HOOKS)
        if ((await actor.once(client, `${name}-${n}`, hook, body))?.verdict !== 'allow') return false
      return true
    })
    return (await Promise.all(served).finally(() => actor.close())).every(Boolean)
  }

  async #cast(tenant: string): Promise<Cast> {
    const { rig, journal } = this.#stage
    const token = (role: 'approver' | 'analyst') =>
      rig.token({ tenant, role, subject: role, ttlSeconds: TOKEN_SECONDS })
    const people = { approver: await token('approver'), analyst: await token('analyst') }
    const staying = { maxReconnectAttempts: -1, reconnectTimeWait: 250, ignoreAuthErrorAbort: true }
    const reader = await rig.connect(people.analyst, { ...staying, waitOnFirstConnect: true })
    reader.subscribe(eventSubject(tenant, '>'), {
      callback: (error, message) => void (error || journal.shown(tenant, message.string())),
    })
    return { actor: await Actor.create(this.#stage, tenant, 'agent'), people, reader }
  }
}
