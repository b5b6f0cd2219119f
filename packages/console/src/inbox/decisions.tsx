import type { Approval, ApprovalPreview } from '@cordon/protocol'
import { LIMITS } from '@cordon/protocol/limits'
import { approveApproval, grantApproval, refuseApproval, revokeApproval } from '@cordon/protocol/operations/approvals'
import { type ReactNode, use, useState } from 'react'
import { CallerContext, useMay } from '../data.ts'
import { Action, ActionDialog, type Fields, RemarkField } from '../ui/action.tsx'
import { Code, Text } from '../ui/text.tsx'
import { useKeys } from './keys.ts'

type Choice = 'approve' | 'refuse' | 'grant'

/** A key only opens the question, and Enter answers it, so a stray key decides nothing. */
export function Decisions({ call, onDecided }: { call: ApprovalPreview; onDecided(): void }): ReactNode {
  const [choice, choose] = useState<Choice>()
  const { subject } = use(CallerContext)
  const mayDecide = useMay()(approveApproval)
  const canRefuse = mayDecide && call.status === 'pending'
  const canApprove = canRefuse && !call.approvedBy.includes(subject)
  const canGrant = canApprove && call.grantable
  useKeys({
    a: canApprove && (() => choose('approve')),
    r: canRefuse && (() => choose('refuse')),
    g: canGrant && (() => choose('grant')),
  })
  const button = (name: Choice, label: string, look?: string): ReactNode => (
    <button type="button" className={look} aria-keyshortcuts={label.charAt(0)} onClick={() => choose(name)}>
      {label} <kbd aria-hidden>{label.charAt(0)}</kbd>
    </button>
  )
  return (
    <div className="decisions">
      {!mayDecide && call.status === 'pending' && <p className="muted">An approver or an admin decides this call.</p>}
      {canRefuse && button('refuse', 'Refuse', 'danger')}
      {canApprove && button('approve', 'Approve')}
      {canGrant && button('grant', 'Grant')}
      {canRefuse && !canApprove && <p className="muted">You have approved. It waits for another person.</p>}
      {(call.status === 'approved' || call.status === 'refused' || call.grant?.status === 'active') && (
        <Withdraw {...call} />
      )}
      {choice && <Question choice={choice} call={call} onDecided={onDecided} onClose={() => choose(undefined)} />}
    </div>
  )
}

function Question({
  choice,
  call,
  onDecided,
  onClose,
}: {
  choice: Choice
  call: ApprovalPreview
  onDecided(): void
  onClose(): void
}): ReactNode {
  const input = ({ comment }: Fields): { id: string; comment: string | undefined } => ({ id: call.id, comment })
  const done = ({ status }: Approval): string => {
    if (status === 'pending') return 'Your approval is on record. The call waits for another person.'
    onDecided()
    return status === 'refused' ? 'The call was refused.' : 'The call was approved.'
  }
  const what = (
    <>
      <Code>{call.tool}</Code> by <Text>{call.agent}</Text>
    </>
  )
  const untrusted = call.args?.filter(({ origins }) => origins.some(({ kind }) => kind === 'untrusted')) ?? []
  const warning = untrusted.length > 0 && (
    <p className="notice bad">
      Untrusted content supplied <Code>{untrusted.map(({ path }) => path).join(', ')}</Code>.
    </p>
  )
  if (choice === 'refuse')
    return (
      <ActionDialog
        operation={refuseApproval}
        verb="Refuse"
        title="Refuse this call?"
        look="danger"
        {...{ input, done, onClose }}
      >
        <p>{what} does not run, and the run is denied the same call from now on.</p>
        <RemarkField name="comment" />
      </ActionDialog>
    )
  if (choice === 'approve')
    return (
      <ActionDialog
        operation={approveApproval}
        verb="Approve once"
        title="Approve this call?"
        {...{ input, done, onClose }}
      >
        <p>{what} runs once, with exactly these arguments.</p>
        {warning}
        <RemarkField name="comment" />
      </ActionDialog>
    )
  return (
    <ActionDialog
      operation={grantApproval}
      verb="Grant"
      title="Approve this call, and more like it?"
      input={(fields) => ({ ...input(fields), uses: Number(fields.uses), seconds: Number(fields.minutes) * 60 })}
      {...{ done, onClose }}
    >
      <p>{what} runs now. This run may then call it again for the same destinations, with any content, unasked.</p>
      {warning}
      <div className="pair">
        <label>
          Further calls
          <input name="uses" type="number" required min={1} max={LIMITS.grantUses} defaultValue={10} />
        </label>
        <label>
          For minutes
          <input name="minutes" type="number" required min={1} max={LIMITS.grantSeconds / 60} defaultValue={15} />
        </label>
      </div>
      <RemarkField name="comment" />
    </ActionDialog>
  )
}

function Withdraw({ id, status }: Approval): ReactNode {
  const what = status === 'refused' ? 'refusal' : 'approval'
  return (
    <Action
      operation={revokeApproval}
      input={({ comment }) => ({ id, comment })}
      done={() => `The ${what} was withdrawn.`}
      verb="Withdraw"
      label={`Withdraw the ${what}`}
      title={`Withdraw the ${what}?`}
      quiet
    >
      <p>If the agent sends the call again, it is held again. What has already run stays done.</p>
      <RemarkField name="comment" />
    </Action>
  )
}
