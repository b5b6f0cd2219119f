import type { Body, DecisionFacts, Flip, HookInput, Json, Label, OpenEntry } from '@cordon/protocol'
import { judge } from '../judge.ts'
import { Session } from '../session.ts'
import type { Change, RunState } from '../state/index.ts'
import { ALLOW, type Context, type Outcome } from '../step.ts'
import { preTool } from '../steps/pre-tool.ts'

type Evidence = Record<string, Json>

/**
 * Judges a recorded run again under one policy. The run keeps the course that it really took: a call that ran has its
 * effects whatever this policy makes of it, so that each verdict is given on the history that the call really had.
 */
export class Rerun {
  readonly #session: Session

  constructor(context: Partial<Context> & Pick<Context, 'policy'>) {
    this.#session = new Session(context.policy, context)
  }

  /** Takes the run's next entry. For a tool call, gives its verdict without any person's word on it. */
  async take(entry: OpenEntry, evidence: Evidence = {}): Promise<Flip['after'] | undefined> {
    const session = this.#session
    const changes = entry.changes as Change[]
    const facts = entry.notes.find((note) => note.type === 'decision')?.data
    const labelled = entry.notes.find((note) => note.type === 'label')?.data
    session.context.now = entry.at
    session.seq = entry.seq - 1
    if (facts?.hook === 'PRE_TOOL' && facts.call) return this.#call(facts, evidence)
    if (facts?.hook === 'USER_INPUT' && labelled) await this.#input(labelled.label, evidence, changes)
    else if (facts?.hook === 'POST_TOOL' && labelled?.callId)
      await session.send('POST_TOOL', {
        callId: labelled.callId,
        result: evidence.result ?? '',
        isError: evidence.isError === true,
      })
    else session.apply(changes.map(({ approvals: _, ...change }) => change))
    return undefined
  }

  async #input({ trust }: Label, { text = '', pasted, grants }: Evidence, changes: Change[]): Promise<void> {
    // What the host said of the run is only in the changes.
    const hosts = changes.filter(({ values }) => values?.bound)
    this.#session.apply([
      ...changes.flatMap(({ run, label }) => [...(run ? [{ run }] : []), ...(label ? [{ label }] : [])]),
      ...hosts,
    ])
    await this.#session.send('USER_INPUT', { text: String(text), trust, pasted, grants } as HookInput<'USER_INPUT'>)
  }

  async #call(
    { call, verdict }: DecisionFacts,
    { args, cwd, home, workspace, links, sandboxed }: Evidence,
  ): Promise<Flip['after']> {
    let judged: Outcome<'PRE_TOOL'> | undefined
    const handler = async (state: RunState, body: Body<'PRE_TOOL'>, context: Context): Promise<Outcome<'PRE_TOOL'>> => {
      judged = await judge('PRE_TOOL', preTool, state, body, context)
      if (verdict !== 'allow') return { decision: ALLOW }
      const { changes, spends } = judged.decision.verdict === 'allow' ? judged : (judged.unenforced?.() ?? {})
      return { decision: ALLOW, changes, spends }
    }
    const body = {
      callId: call?.callId,
      tool: call?.tool,
      args,
      cwd,
      home,
      workspace,
      links,
      sandboxed,
    } as HookInput<'PRE_TOOL'>
    const answer = await this.#session.send('PRE_TOOL', body, handler)
    return judgedOf(judged?.decision ?? answer)
  }
}

/** What of a decision is compared. */
export function judgedOf({
  verdict,
  observed,
  reasons,
}: Pick<DecisionFacts, 'verdict' | 'observed' | 'reasons'>): Flip['after'] {
  return { verdict, observed, codes: [...new Set(reasons.map(({ code }) => code))] }
}
