import type { Containment } from '@cordon/protocol'
import { listContainments, undoContainment } from '@cordon/protocol/operations/containments'
import { undoRecall } from '@cordon/protocol/operations/lineage'
import { Snowflake } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePages } from '../data.ts'
import { Action } from '../ui/action.tsx'
import { Page, Table, useFilter } from '../ui/layout.tsx'
import { IncidentLink, RunLink } from '../ui/marks.tsx'
import { Empty, Listed } from '../ui/states.tsx'
import { Code, count, Text, When, words } from '../ui/text.tsx'
import { Contain } from './contain.tsx'

export function ContainmentsPage(): ReactNode {
  const [state, filter] = useFilter('state', ['active', 'all'])
  const containments = usePages(listContainments, { state })
  const empty = (
    <Empty icon={Snowflake} title="Nothing is contained">
      What a person, a recall or a detection freezes is listed here.
    </Empty>
  )
  return (
    <Page
      title="Containments"
      lead="What is frozen or blocked, and by whom."
      actions={
        <>
          {filter}
          <Contain />
        </>
      }
    >
      <div className="card">
        <Listed pages={containments} empty={empty}>
          {(items) => <ContainmentTable items={items} linksIncidents />}
        </Listed>
      </div>
    </Page>
  )
}

export function ContainmentTable({
  items,
  linksIncidents,
}: {
  items: Containment[]
  linksIncidents?: boolean
}): ReactNode {
  return (
    <Table
      items={items}
      keyOf={({ id }) => id}
      columns={{
        Scope: ({ scope }) => words(scope),
        Target: ({ scope, target }) => (scope === 'run' ? <RunLink run={target} /> : <Code>{target}</Code>),
        Why: ({ reason, incident, createdBy, createdAt }) => (
          <>
            <div>
              {reason && <Text>{reason}</Text>} {linksIncidents && incident && <IncidentLink id={incident} />}
            </div>
            <span className="muted">
              <When at={createdAt} /> by <Text>{createdBy}</Text>
            </span>
          </>
        ),
        Undo: (containment) => <Undo {...containment} />,
      }}
    />
  )
}

function Undo({ id, scope, target, recall, undoneBy, undoneAt }: Containment): ReactNode {
  if (undoneAt)
    return (
      <span className="muted">
        Undone <When at={undoneAt} /> by <Text>{undoneBy ?? ''}</Text>
      </span>
    )
  return (
    <div className="row">
      <Action
        operation={undoContainment}
        input={() => ({ id })}
        done={() => 'The containment was undone.'}
        verb="Undo"
        title="Undo this containment?"
        quiet
      >
        <p>
          It no longer holds the {scope} <Code>{target}</Code>. Voided approvals stay void.
        </p>
      </Action>
      {recall && scope === 'source' && (
        <Action
          operation={undoRecall}
          input={() => ({ id: recall })}
          done={({ containments }) => `${count(containments.length, 'containment')} undone.`}
          verb="Undo the recall"
          title="Undo the whole recall?"
          quiet
        >
          <p>
            This frees <Code>{target}</Code> and every run and memory that was recalled with it. Voided approvals stay
            void.
          </p>
        </Action>
      )}
    </div>
  )
}
