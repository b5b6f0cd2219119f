import { listIncidents } from '@cordon/protocol/operations/incidents'
import { IncidentStatus } from '@cordon/protocol/response'
import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { usePages } from '../data.ts'
import { Page, Table, useFilter } from '../ui/layout.tsx'
import { pathTo, State } from '../ui/marks.tsx'
import { Empty, Listed } from '../ui/states.tsx'
import { Text, When, words } from '../ui/text.tsx'

export function IncidentsPage(): ReactNode {
  const [status, filter] = useFilter('status', ['all', ...IncidentStatus.options])
  const incidents = usePages(listIncidents, { status: status === 'all' ? undefined : status })
  const empty = (
    <Empty icon={ShieldCheck} title={status === 'all' ? 'No incidents' : `No incident is ${status}`}>
      One opens for each cause, such as a refused call, a secret at a sink or a tool that changed.
    </Empty>
  )
  return (
    <Page title="Incidents" lead="One for each cause, however often it recurs." actions={filter}>
      <div className="card">
        <Listed pages={incidents} empty={empty}>
          {(items) => (
            <Table
              items={items}
              keyOf={({ id }) => id}
              columns={{
                Severity: ({ severity }) => <State of={severity} />,
                Incident: ({ id, title }) => (
                  <Link href={pathTo('incidents', id)}>
                    <Text>{title}</Text>
                  </Link>
                ),
                Agent: ({ agent = '' }) => <Text>{agent}</Text>,
                Path: ({ path }) => words(path),
                Status: (incident) => <State of={incident.status} />,
                Owner: ({ owner }) => (owner ? <Text>{owner}</Text> : <span className="muted">Nobody</span>),
                Opened: ({ openedAt }) => <When at={openedAt} />,
              }}
            />
          )}
        </Listed>
      </div>
    </Page>
  )
}
