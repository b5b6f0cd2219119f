import type { Containment } from '@cordon/protocol'
import { listContainments, undoContainment } from '@cordon/protocol/operations/containments'
import { listRecalls } from '@cordon/protocol/operations/lineage'
import { Snowflake } from 'lucide-react'
import type { ReactNode } from 'react'
import { useSearchParams } from 'wouter'
import { usePages } from '../data.ts'
import { Action } from '../ui/action.tsx'
import { Card, Page, Table, useFilter } from '../ui/layout.tsx'
import { RunLink } from '../ui/marks.tsx'
import { Empty, Listed } from '../ui/states.tsx'
import { Code, words } from '../ui/text.tsx'
import { Contain } from './contain.tsx'
import { Recalls, UndoRecall } from './recalls.tsx'
import { Undone, Why } from './why.tsx'

export function ContainmentsPage(): ReactNode {
  const [state, filter] = useFilter('state', ['active', 'all'])
  const recall = useSearchParams()[0].get('recall') ?? 'none'
  const containments = usePages(listContainments, { state, recall })
  const hasNoRecall = usePages(listRecalls, { state }).data?.length === 0
  const empty = hasNoRecall ? (
    <Empty icon={Snowflake} title="Nothing is contained">
      What a person, a recall or a detection freezes is listed here.
    </Empty>
  ) : (
    <p className="muted padded">None.</p>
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
      <Recalls state={state} />
      <Card title={recall === 'none' ? 'Single containments' : 'The parts of this recall'} flush>
        <Listed pages={containments} empty={empty}>
          {(items) => <ContainmentTable items={items} linksIncidents />}
        </Listed>
      </Card>
    </Page>
  )
}

export function ContainmentTable({
  items,
  linksIncidents = false,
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
        Why: (containment) => <Why {...containment} linksIncident={linksIncidents} />,
        Undo: (containment) => (containment.undoneAt ? <Undone {...containment} /> : <Undo {...containment} />),
      }}
    />
  )
}

function Undo({ id, scope, target, recall, origin }: Containment): ReactNode {
  if (recall && origin) return <UndoRecall id={recall} of={target} />
  return (
    <Action
      operation={undoContainment}
      input={() => ({ id })}
      done={() => 'The containment was undone.'}
      verb="Undo"
      title="Undo this containment?"
      quiet
    >
      <p>
        It no longer holds the {scope} <Code>{target}</Code>. {recall && 'The rest of its recall stays in force. '}
        Voided approvals stay void.
      </p>
    </Action>
  )
}
