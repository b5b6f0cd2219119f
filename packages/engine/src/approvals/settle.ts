import type { Call } from '../call/call.ts'
import type { ActiveGrant, ApprovalRequest } from '../state/approvals.ts'
import type { RunState } from '../state/index.ts'
import { lookUp } from '../state/packed-map.ts'
import { ALLOW, type Context, type Outcome } from '../step.ts'
import { raisesNothingNew } from './concerns.ts'
import { approvalNote, timeOf } from './facts.ts'
import { findGrant, isLive } from './grants.ts'
import { approvalDigest, type Hold, openRequest } from './request.ts'

type Settled = Outcome<'PRE_TOOL'>

/** The verdict on a call that no hard check denies, given what people have said of it. It may be held for nothing. */
export function settle(call: Call, hold: Hold, state: RunState, context: Context): Settled {
  const { requests, asked } = state.approvals
  const wasAsked = lookUp(asked, call.digest)
  const request = wasAsked && requests.get(approvalDigest(call, context))
  for (const earlier of wasAsked ? requests.values() : [])
    if (earlier.status === 'refused' && earlier.call === call.digest) return refused(earlier)
  const live = request && isLive(request, context) ? request : undefined
  const stands = live !== undefined && hold.needed <= live.needed && raisesNothingNew(hold.reasons, live.concerns)
  if (stands && live.status === 'approved') return spend(live, call)

  const grant = hold.reasons.length > 0 && hold.needed === 1 ? findGrant(call, hold.reasons, state, context) : undefined
  if (grant) return closing(live, useGrant(grant, call))
  if (hold.reasons.length === 0) return closing(live, { decision: ALLOW })
  return stands ? stillPending(live, hold) : openRequest(call, hold, state, context)
}

function refused({ id }: ApprovalRequest): Settled {
  const message = `a person refused this very call in ${id}; revoking that refusal lets it ask again`
  return { decision: { verdict: 'deny', reasons: [{ code: 'approval_refused', message }] } }
}

function stillPending(request: ApprovalRequest, { reasons }: Hold): Settled {
  const message = `approval ${request.id} is pending; send the same call again once it is approved`
  return {
    decision: { verdict: 'ask', reasons: [{ code: 'approval_pending', message }, ...reasons] },
    reply: { approval: { id: request.id, expiresAt: timeOf(request) } },
  }
}

function spend(request: ApprovalRequest, { body: { callId } }: Call): Settled {
  return {
    decision: { verdict: 'allow', reasons: [{ code: 'approved', message: `approval ${request.id} is now spent` }] },
    changes: [{ approvals: { drop: [request.digest] } }],
    notes: [approvalNote('spent', request, { callId })],
  }
}

function useGrant(grant: ActiveGrant, { body: { callId } }: Call): Settled {
  const uses = grant.uses - 1
  return {
    decision: { verdict: 'allow', reasons: [{ code: 'granted', message: `the grant of ${grant.id} covers it` }] },
    changes: [{ approvals: uses > 0 ? { grant: { ...grant, uses } } : { dropGrant: grant.id } }],
    notes: [approvalNote('grant_used', grant, { callId, uses })],
  }
}

/** A request for a call that runs without it must not stay open, or approving it would run the call twice. */
function closing(request: ApprovalRequest | undefined, allowed: Settled): Settled {
  if (!request) return allowed
  return {
    ...allowed,
    changes: [...(allowed.changes ?? []), { approvals: { drop: [request.digest] } }],
    notes: [...(allowed.notes ?? []), approvalNote('voided', request)],
  }
}
