import type { Answer, Hook, HookInput, Label } from '@cordon/protocol'
import { guardCall, type Perform, type ToolCall, type ToolOptions } from './call.ts'
import { DeniedError } from './errors.ts'
import type { HookOptions, SendHook } from './hooks.ts'

export type InputOptions = Omit<HookInput<'USER_INPUT'>, 'text'>

type AnyTool = (args: never, ...rest: never[]) => unknown

/** A tool with the same parameters, that asks first. */
export type Guarded<Tool extends AnyTool> = (...parameters: Parameters<Tool>) => Promise<Awaited<ReturnType<Tool>>>

/**
 * One conversation or task. It holds no state: the fabric does, so any process can reopen a run by its id.
 * Each method is a thin layer over `hook` or `require`.
 */
export class Run {
  readonly id: string
  readonly #send: SendHook

  constructor(id: string, send: SendHook) {
    this.id = id
    this.#send = send
  }

  /** Sends any hook. It never throws: where no verdict comes, the answer is a denial that says why. */
  hook<H extends Hook>(hook: H, body: HookInput<H>, options?: HookOptions): Promise<Answer<H>> {
    return this.#send(this.id, hook, body, options)
  }

  /** Like `hook`, but throws `DeniedError` for anything other than an `allow`. */
  async require<H extends Hook>(hook: H, body: HookInput<H>, options?: HookOptions): Promise<Answer<H>> {
    const answer = await this.hook(hook, body, options)
    if (answer.verdict !== 'allow') throw new DeniedError(hook, answer)
    return answer
  }

  /** Reports what the user said. Only the user's own words belong here: they are what grounds a destination. */
  async input(text: string, options?: InputOptions): Promise<Label | undefined> {
    return (await this.require('USER_INPUT', { ...options, text })).label
  }

  /** Gives the model's answer as the user may see it. */
  async answer(text: string): Promise<string> {
    return (await this.require('POST_MODEL', { text })).text ?? text
  }

  /** Judges one call, runs `perform` only on an `allow`, and labels its result. Throws `HeldError` or `DeniedError`. */
  call<Args, Result>(call: ToolCall<Args>, perform: Perform<Args, Result>): Promise<Result> {
    return guardCall(this, call, perform)
  }

  /** Wraps a tool whose first parameter is its arguments. Further parameters pass through unjudged. */
  tool<Tool extends AnyTool>(name: string, tool: Tool, options?: ToolOptions): Guarded<Tool> {
    return (...[args, ...rest]: Parameters<Tool>) =>
      this.call({ ...options, tool: name, args }, (judged) => tool(judged as never, ...rest)) as ReturnType<
        Guarded<Tool>
      >
  }

  /** Wraps each tool under its key. */
  tools<Tools extends Record<string, AnyTool>>(
    tools: Tools,
    options?: ToolOptions,
  ): { [Name in keyof Tools]: Guarded<Tools[Name]> } {
    const wrapped = Object.entries(tools).map(([name, tool]) => [name, this.tool(name, tool, options)])
    return Object.fromEntries(wrapped)
  }
}
