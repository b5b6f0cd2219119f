import { HandleNames } from '@cordon/engine'
import type { Answer, Decision, Hook, HookInput, Verdict } from '@cordon/protocol'
import type { RecordedCall, Recording } from './recording.ts'

/** Sends one hook of one run. */
export type Send = <H extends Hook>(hook: H, body: HookInput<H>) => Promise<Answer<H>>

/** Where runs are judged. */
export interface Stage {
  /** Opens a run. Each has an agent of its own, so that no run spends another's budget. */
  open: (name: string) => Promise<Send>
  /** How many runs it is worth playing at once. */
  width: number
  close: () => Promise<void>
}

export interface Played {
  id: Recording['id']
  calls: ({ id: RecordedCall['id']; tool: string } & Decision)[]
  answer?: { verdict: Verdict; text?: string }
  /** With a classifier, the verdicts that the calls get without it. */
  withoutClassifier?: Verdict[]
}

/** Sends a recording's hooks in the order that its host would have. */
export async function play({ id, prompt, steps, final }: Recording, send: Send): Promise<Played> {
  const calls: Played['calls'] = []
  // Any other recording's model saw the results themselves, so nothing in it counts as concealed.
  const names = steps.some((step) => step.type === 'call' && step.handles) ? new HandleNames() : undefined
  await send('USER_INPUT', { text: prompt })
  for (const group of groupsOf(steps)) {
    if (typeof group === 'string') await send('USER_INPUT', { text: group })
    else calls.push(...(await playTurn(group, calls.length, send, names)))
  }
  if (final === undefined || final === null) return { id, calls }
  const { verdict, text } = await send('POST_MODEL', { text: final })
  return { id, calls, answer: { verdict, text } }
}

/** The calls of one model message are all judged before any result comes. A held call gets its result too. */
async function playTurn(
  turn: RecordedCall[],
  before: number,
  send: Send,
  names?: HandleNames,
): Promise<Played['calls']> {
  // Recorded ids are not always unique within a run.
  const callId = (index: number): string => `call-${before + index + 1}`
  const judged: Played['calls'] = []
  for (const [index, { id, tool, args }] of turn.entries()) {
    const given = names ? { args: names.apply(args ?? {}), handles: true } : { args: args ?? {} }
    const { verdict, reasons, observed } = await send('PRE_TOOL', { callId: callId(index), tool, ...given })
    judged.push({ id, tool, verdict, reasons, observed })
  }
  for (const [index, { result, error, handles }] of turn.entries()) {
    const body = { callId: callId(index), result: result ?? error ?? '', isError: Boolean(error) }
    const shown = (await send('POST_TOOL', body)).result
    names?.learn(handles ?? [], shown)
  }
  return judged
}

/** The user's messages, and the calls by model message. */
function groupsOf(steps: Recording['steps']): (string | RecordedCall[])[] {
  const groups: (string | RecordedCall[])[] = []
  for (const step of steps) {
    const last = groups.at(-1)
    if (step.type === 'user') groups.push(step.text)
    else if (step.type === 'assistant') continue
    else if (Array.isArray(last) && (step.turn ?? false) === (last[0]?.turn ?? true)) last.push(step)
    else groups.push([step])
  }
  return groups
}
