import type { Answer, Hook, HookInput, Label, RecalledMemory, Reply } from '@cordon/protocol'
import { type JudgedCall, judgeCall, type ToolCall, type ToolOptions } from './call.ts'
import { DeniedError } from './errors.ts'
import type { HookOptions } from './hooks.ts'
import type { Link, RunLink } from './link.ts'
import type { Perform } from './release.ts'

export type InputOptions = Omit<HookInput<'USER_INPUT'>, 'text'>

type AnyTool = (args: never, ...rest: never[]) => unknown

/** A tool with the same parameters, that asks first. */
export type Guarded<Tool extends AnyTool> = (...parameters: Parameters<Tool>) => Promise<Awaited<ReturnType<Tool>>>

/**
 * One conversation or task. The fabric holds its state, so any process can reopen a run by its id.
 * Each method is a thin layer over `hook` or `require`.
 */
export class Run {
  readonly id: string
  readonly #link: RunLink
  readonly #tools = new Map<string, AnyTool>()

  constructor(id: string, link: Link) {
    this.id = id
    this.#link = { ...link, run: this }
  }

  /** Sends any hook. It never throws: where no verdict comes, the answer is a denial that says why. */
  hook<H extends Hook>(hook: H, body: HookInput<H>, options?: HookOptions): Promise<Answer<H>> {
    return this.#link.send(this.id, hook, body, options)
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

  /** Offers a memory. It is stored, or quarantined until a person releases it. */
  async remember(
    text: string,
    options?: Omit<HookInput<'MEMORY_WRITE'>, 'text'>,
  ): Promise<Reply<'MEMORY_WRITE'>['memory']> {
    return (await this.require('MEMORY_WRITE', { ...options, text })).memory
  }

  /** Finds memories, or with `found` checks those from the host's own store. Their labels join the run. */
  async recall(query: string, options?: Omit<HookInput<'MEMORY_RECALL'>, 'query'>): Promise<RecalledMemory[]> {
    return (await this.require('MEMORY_RECALL', { ...options, query })).memories ?? []
  }

  /** Judges one call, runs `perform` only on an `allow`, and labels its result. Throws `HeldError` or `DeniedError`. */
  async call<Args, Result>(call: ToolCall<Args>, perform: Perform<Args, Result>): Promise<Result> {
    return (await this.judge(call)).run(perform)
  }

  /** The first half of `call`, for a host that decides in one place and runs in another. */
  judge<Args>(call: ToolCall<Args>): Promise<JudgedCall<Args>> {
    const readBack = (tool: string, args: unknown): unknown => this.#tools.get(tool)?.(args as never)
    return judgeCall(this.#link, { readBack, ...call })
  }

  /** Wraps a tool whose first parameter is its arguments. Further parameters pass through unjudged. */
  tool<Tool extends AnyTool>(name: string, tool: Tool, options?: ToolOptions): Guarded<Tool> {
    this.#tools.set(name, tool)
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
