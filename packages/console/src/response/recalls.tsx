import type { RecallSummary } from '@cordon/protocol'
import { listRecalls, undoRecall } from '@cordon/protocol/operations/lineage'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { usePages } from '../data.ts'
import { Action } from '../ui/action.tsx'
import { Card, Table } from '../ui/layout.tsx'
import { Listed } from '../ui/states.tsx'
import { Code, count } from '../ui/text.tsx'
import { Undone, Why } from './why.tsx'

/** Each recall as one row, however many runs it froze. Nothing, if there is none. */
export function Recalls({ state, incident }: { state: 'active' | 'all'; incident?: string }): ReactNode {
  const recalls = usePages(listRecalls, { state, incident })
  if (!recalls.error && !recalls.data?.length) return null
  return (
    <Card title="Recalls" flush>
      <Listed pages={recalls} empty={null}>
        {(items) => (
          <Table
            items={items}
            keyOf={({ id }) => id}
            columns={{
              Recalled: ({ origin }) => <Code>{origin.target}</Code>,
              Holds: (recall) => (
                <Link href={`/containments?${new URLSearchParams({ recall: recall.id, state })}`}>
                  {heldBy(recall)}
                </Link>
              ),
              Why: ({ origin }) => <Why {...origin} linksIncident={incident === undefined} />,
              Undo: ({ id, inForce, origin }) =>
                inForce ? <UndoRecall id={id} of={origin.target} /> : <Undone {...origin} />,
            }}
          />
        )}
      </Listed>
    </Card>
  )
}

function heldBy({ runs, memories }: RecallSummary): string {
  return `${count(runs, 'run')}, ${count(memories, 'memory', 'memories')}`
}

export function UndoRecall({ id, of }: { id: string; of: string }): ReactNode {
  return (
    <Action
      operation={undoRecall}
      input={() => ({ id })}
      done={({ containments }) => `${count(containments.length, 'containment')} undone.`}
      verb="Undo the recall"
      title="Undo the whole recall?"
      quiet
    >
      <p>
        This frees <Code>{of}</Code> and every run and memory that was recalled with it. Voided approvals stay void.
      </p>
    </Action>
  )
}
