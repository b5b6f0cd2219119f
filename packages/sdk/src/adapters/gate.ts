import { AsyncLocalStorage } from 'node:async_hooks'
import { hash } from 'node:crypto'
import { CordonError } from '@cordon/protocol/errors'
import { canonicalJson } from '@cordon/protocol/json'
import type { JudgedCall, ToolCall, ToolOptions } from '../call.ts'
import type { InputOptions, Run } from '../run.ts'

export interface GuardOptions extends ToolOptions {
  /** Sent with each prompt. Set `trust` here if a model or an event writes the prompt. */
  input?: InputOptions | undefined
  /** Whether a held call pauses the framework, as it does by default. Otherwise the model is told, and goes on. */
  pause?: boolean | undefined
  /** Tools that run elsewhere, such as at the provider, and that you accept unjudged. They taint the run. */
  unguarded?: readonly string[] | undefined
}

export interface Prompt {
  /** The user's latest words. */
  text: string
  /** How many messages come before them. */
  position: number
  /** The model is also shown history, files or images, none of which a hook can vouch for. */
  unseen: boolean
}

type FrameworkCall = ToolCall<unknown> & { callId: string }

/** A verdict that the framework has not acted on by then is stale: a freeze may have come since. */
const VERDICT_KEPT_MS = 60_000

const insideTool = new AsyncLocalStorage<true>()

/** What every adapter does with a run. The adapters only translate their framework's shapes. */
export class Gate {
  readonly #run: Run
  readonly #options: GuardOptions
  readonly #toolOptions: ToolOptions
  readonly #judged = new Map<string, JudgedCall<unknown>>()
  #reported: string | undefined

  constructor(run: Run, options: GuardOptions) {
    const { input, pause, unguarded, ...toolOptions } = options
    this.#run = run
    this.#options = options
    this.#toolOptions = toolOptions
  }

  /** Refuses a tool that no hook could stand in front of, unless the host has named it. */
  acceptUnguarded(name: string): void {
    if (this.#options.unguarded?.includes(name)) return
    const advice = 'list it under `unguarded` to let it run unjudged'
    throw new CordonError('invalid_setting', `the tool "${name}" does not run through a local function; ${advice}`)
  }

  async input({ text, position, unseen }: Prompt): Promise<void> {
    const { input, unguarded } = this.#options
    const body: InputOptions = {
      ...input,
      ...((unseen || unguarded?.length) && { tainted: true }),
      // An agent that runs as a tool gets a prompt that a model wrote.
      ...(insideTool.getStore() && { trust: 'UNTRUSTED_EXTERNAL' }),
    }
    // A model call that the framework retries must not renew what the prompt asked for.
    const prompt = `${position} ${text}`
    if (prompt === this.#reported) return
    await this.#run.input(text, body)
    this.#reported = prompt
  }

  /** For the framework's approval hook: says whether to pause, and otherwise keeps the verdict for `execute`. */
  async pauses(call: FrameworkCall): Promise<boolean> {
    if (this.#options.pause === false) return false
    const bound = this.#bind(call)
    const judged = await this.#run.judge(bound)
    if (judged.answer.verdict === 'ask') return true
    this.#judged.set(bound.callId, judged)
    setTimeout(() => this.#judged.delete(bound.callId), VERDICT_KEPT_MS).unref()
    return false
  }

  /** Runs a tool on the fabric's `allow` alone, whatever the framework or its client has approved. */
  async execute<Result>(
    call: FrameworkCall,
    perform: (args: unknown) => Result | PromiseLike<Result>,
  ): Promise<Result> {
    const bound = this.#bind(call)
    const kept = this.#judged.get(bound.callId)
    this.#judged.delete(bound.callId)
    return (kept ?? (await this.#run.judge(bound))).run((args) => insideTool.run(true, perform, args))
  }

  /** Judges the pieces as one text, so that nothing hides across them. Gives a replacement, if there is one. */
  async replacement(pieces: readonly string[]): Promise<string | undefined> {
    const text = pieces.join('')
    const shown = text && (await this.#run.answer(text))
    return shown === text ? undefined : shown
  }

  /** Some providers number their calls from zero in each turn, so an id alone does not name a call. */
  #bind(call: FrameworkCall): FrameworkCall {
    const callId = `${call.callId.replace(/[^\w-]/g, '').slice(0, 64)}.${digest([call.callId, call.tool, call.args])}`
    return { ...call, ...this.#toolOptions, callId }
  }
}

function digest(value: unknown): string {
  return hash('sha256', canonicalJson(value), 'base64url').slice(0, 22)
}
