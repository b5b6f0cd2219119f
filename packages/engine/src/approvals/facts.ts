import type { ApprovalFacts, Note } from '@cordon/protocol'

type Subject = Pick<ApprovalFacts, 'id' | 'tool' | 'digest'>
type Details = Omit<ApprovalFacts, keyof Subject | 'action'>

export function approvalNote(action: ApprovalFacts['action'], { id, tool, digest }: Subject, details?: Details): Note {
  return { type: 'approval', data: { id, action, tool, digest, ...details } }
}

export function timeOf({ expiresAt }: { expiresAt: number }): string {
  return new Date(expiresAt).toISOString()
}
