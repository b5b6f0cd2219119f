import type { Check } from '../call/call.ts'
import { profileOf } from '../profile.ts'
import { aboutCall } from './explain.ts'

export const noApprovalDemanded: Check = (call, { run }, { policy }) => {
  const { contract, guarded, sink, body } = call
  if (contract?.approval === 'always')
    return [{ code: 'approval_required', message: `the contract of ${body.tool} wants a person to approve every call` }]
  const isStrict = guarded && sink !== 'NONE' && profileOf(run.profiles, policy).strictness === 'strict'
  if (!isStrict && !(guarded && contract?.approval)) return []
  return [
    aboutCall(call, 'approval_required', `after untrusted content, the policy wants a person to approve ${body.tool}`),
  ]
}

export const noFirstAccess: Check = (call, { label }, { policy }) => {
  const { data } = call.reads.flow
  if (!policy.document.askOnFirstAccess.includes(data) || label.flow.classes.includes(data)) return []
  return [
    aboutCall(call, 'first_access', `a person must approve this run's first read of ${data} data`, call.reads.source),
  ]
}
