import type { Decision, Reason, Reply } from '@cordon/protocol'
import type { Call, Check } from '../call/call.ts'
import { holdCall, releaseCall } from '../call/effects.ts'
import { readCall } from '../call/read.ts'
import { ASK_CHECKS, HARD_CHECKS } from '../checks/index.ts'
import { profileOf } from '../profile.ts'
import type { RunState } from '../state/index.ts'
import { ALLOW, type Context, type Effects, type Outcome, type Step } from '../step.ts'

type CallEffects = Effects & { reply?: Reply<'PRE_TOOL'> }

/** What happens when a call goes ahead. Replies are merged in this order. */
const ON_RELEASE: ((call: Call, state: RunState, context: Context) => CallEffects)[] = [releaseCall]

/** More would bury the first ones, and let a long list of recipients swell the ledger. */
const REASONS_KEPT = 20

/** Decides a tool call: read it, hard checks, flow checks, then effects. */
export const preTool: Step<'PRE_TOOL'> = (state, body, context) =>
  decideCall(readCall(state, body, context), state, context)

export function decideCall(call: Call, state: RunState, context: Context): Outcome<'PRE_TOOL'> {
  const { callId, tool, args, cwd } = call.body
  const decision = check(call, state, context)
  const release = (): CallEffects => combine(ON_RELEASE.map((effects) => effects(call, state, context)))
  return {
    ...(decision.verdict === 'allow' ? release() : { ...holdCall(call, state), unenforced: release }),
    decision,
    call: { callId, tool, sink: call.sink, digest: call.digest, source: call.reads.source },
    evidence: { tool, args, cwd },
  }
}

function check(call: Call, state: RunState, context: Context): Decision {
  const reasonsOf = (checks: Check[]): Reason[] =>
    checks.flatMap((one) => one(call, state, context)).slice(0, REASONS_KEPT)
  const denials = reasonsOf(HARD_CHECKS)
  if (denials.length > 0) return { verdict: 'deny', reasons: denials }
  const reasons = reasonsOf(ASK_CHECKS)
  if (reasons.length === 0) return ALLOW
  return {
    verdict: profileOf(state.run.profiles, context.policy).strictness === 'unattended' ? 'deny' : 'ask',
    reasons,
  }
}

function combine(parts: CallEffects[]): CallEffects {
  return {
    changes: parts.flatMap(({ changes }) => changes ?? []),
    notes: parts.flatMap(({ notes }) => notes ?? []),
    spends: parts.flatMap(({ spends }) => spends ?? []),
    reply: Object.assign({}, ...parts.map(({ reply }) => reply)),
  }
}
