import type { Approval, ApprovalPreview, ArgumentPreview, Explanation, Reason, ValueOrigin } from '@cordon/protocol'
import { grantText } from '../response/output.ts'

const ORIGINS: Record<ValueOrigin['kind'], string> = {
  user: 'named by the user',
  known: 'known to the host',
  record: 'from a record',
  untrusted: 'FROM UNTRUSTED CONTENT',
  model: 'written by the model',
}

export function describeStatus({ status, needed, approvedBy, closedBy, grant }: Approval): string {
  const approvers = approvedBy.length > 0 && `${approvedBy.length} of ${needed} approved: ${approvedBy.join(', ')}`
  const granted = grant && `grant ${grant.status}, ${grant.usesLeft} more calls until ${grant.expiresAt}`
  return [status, approvers, closedBy && `closed by ${closedBy}`, granted].filter(Boolean).join('; ')
}

export function describeApproval(approval: ApprovalPreview): string {
  const { id, tool, sink, agent, user, run, cwd, expiresAt, url } = approval
  const fields = {
    tool: `${tool} (${sink ?? 'no contract'})`,
    agent,
    user,
    run,
    folder: cwd,
    expires: expiresAt,
    link: url,
  }
  const prompts = (approval.prompts ?? []).map(({ text, trusted }) => `  ${trusted ? '' : '(untrusted) '}${text}`)
  return sections([
    [`Approval ${id}: ${describeStatus(approval)}`, ...fieldLines(fields)],
    ...(prompts.length > 0 ? [['Asked for', ...prompts]] : []),
    ['Held because', ...approval.reasons.map(reasonLine)],
    ['Arguments', ...(approval.args?.flatMap(argumentLines) ?? ['  (the evidence has been erased)'])],
  ])
}

export function describeExplanation(explanation: Explanation): string {
  const {
    id,
    hook,
    verdict,
    observed,
    at,
    agent,
    policy,
    tainted,
    call,
    sources,
    args = [],
    reasons,
    approval,
  } = explanation
  const fields = { time: at, agent, policy, run: tainted ? 'tainted' : 'not tainted', approval }
  return sections([
    [
      `Decision ${id}: ${hook} ${verdict}${observed ? ` (enforced, it would be ${observed})` : ''}`,
      ...fieldLines(fields),
    ],
    ['Sources', ...sources.map(({ entry, sourceRef, trust, data }) => `  ${entry}  ${sourceRef}  ${trust}, ${data}`)],
    ['Arguments', ...args.flatMap(argumentLines)],
    ['Sink', ...(call ? [`  ${call.tool} (${call.sink ?? 'no contract'})`] : [])],
    ['Consent', ...(explanation.grant ? [`  ${grantText(explanation.grant)} (${explanation.grant.id})`] : [])],
    ['Reasons', ...reasons.map(reasonLine)],
  ])
}

function sections(all: string[][]): string {
  return all
    .filter((lines) => lines.length > 1)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function fieldLines(fields: Record<string, string | undefined>): string[] {
  return Object.entries(fields).flatMap(([name, value]) => (value ? [`  ${name.padEnd(9)}${value}`] : []))
}

function reasonLine({ code, message }: Reason): string {
  return `  ${code}: ${message}`
}

function argumentLines({ path, role, value, origins }: ArgumentPreview): string[] {
  return [`  ${path}${role ? ` (${role})` : ''} = ${value}`, ...origins.flatMap(originLines)]
}

function originLines({ value, kind, source, entry, passage }: ValueOrigin): string[] {
  const where = [source, entry && `entry ${entry}`].filter(Boolean).join(', ')
  const line = `${value ? `${value}: ` : ''}${ORIGINS[kind]}${where ? ` (${where})` : ''}`
  return [`      ${line}`, ...(passage ? [`      | ${passage}`] : [])]
}
