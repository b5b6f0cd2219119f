import type { Approval } from '@cordon/protocol'
import { type ReactNode, useEffect, useId, useRef } from 'react'
import { State } from '../ui/marks.tsx'
import { Text } from '../ui/text.tsx'

/**
 * Answers a key that cannot decide this call. Whoever pressed it may go on to type a comment, and this takes those keys,
 * which would otherwise act on other calls. The heading has the focus, since a space would press a button.
 */
export function Unavailable({ call, onClose }: { call: Approval; onClose(): void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  useEffect(() => dialog.current?.showModal(), [])
  const people = call.closedBy ?? call.approvedBy.join(', ')
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form method="dialog" className="stack">
        <h2 id={titleId} tabIndex={-1}>
          {call.status === 'pending' ? 'That choice is not open to you' : 'This call is no longer waiting'}
        </h2>
        <p>
          <State of={call.status} />{' '}
          {people && call.status !== 'pending' && (
            <>
              by <Text>{people}</Text>.
            </>
          )}{' '}
          Your key changed nothing.
        </p>
        <div className="row end">
          <button type="submit">Close</button>
        </div>
      </form>
    </dialog>
  )
}
