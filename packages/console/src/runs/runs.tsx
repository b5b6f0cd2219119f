import type { RunSummary } from '@cordon/protocol'
import { listRuns } from '@cordon/protocol/operations/runs'
import { Activity } from 'lucide-react'
import type { ReactNode } from 'react'
import { useLocation } from 'wouter'
import { usePages } from '../data.ts'
import { fieldsOf } from '../ui/action.tsx'
import { Page, Table, useFilter } from '../ui/layout.tsx'
import { RunLink, State } from '../ui/marks.tsx'
import { Empty, Listed } from '../ui/states.tsx'
import { Text, When } from '../ui/text.tsx'

export function RunsPage(): ReactNode {
  const [, navigate] = useLocation()
  const [view, filter] = useFilter('view', ['all', 'flagged'])
  const runs = usePages(listRuns, { only: view === 'all' ? undefined : view })
  const actions = (
    <>
      <form onSubmit={(event) => navigate(`/search?${new URLSearchParams({ text: fieldsOf(event).text ?? '' })}`)}>
        <input name="text" required aria-label="Find a run" placeholder="Find a run" />
      </form>
      {filter}
    </>
  )
  const empty = (
    <Empty icon={Activity} title={view === 'all' ? 'No runs yet' : 'No run has been held or denied'}>
      A run appears when an agent of this tenant sends its first hook.
    </Empty>
  )
  return (
    <Page title="Runs" lead="One task of one agent, from its prompt to its answer." actions={actions}>
      <div className="card">
        <Listed pages={runs} empty={empty}>
          {(items) => (
            <Table
              items={items}
              keyOf={({ run }) => run}
              columns={{
                Run: ({ run }) => <RunLink run={run} />,
                Agent: ({ agent }) => <Text>{agent}</Text>,
                State: (run) => <RunState {...run} />,
                Allowed: ({ allowed }) => <Tally amount={allowed} />,
                Held: ({ held }) => <Tally amount={held} />,
                Denied: ({ denied }) => <Tally amount={denied} />,
                'Last active': ({ lastAt }) => <When at={lastAt} />,
              }}
            />
          )}
        </Listed>
      </div>
    </Page>
  )
}

export function RunState({ tainted, frozen, closed }: RunSummary): ReactNode {
  return (
    <span className="row">
      {frozen && <State of="frozen" />}
      <State of={tainted ? 'tainted' : 'clean'} />
      {closed && <State of="closed" />}
    </span>
  )
}

function Tally({ amount }: { amount: number }): ReactNode {
  return amount === 0 ? <span className="muted">0</span> : <strong>{amount.toLocaleString('en')}</strong>
}
