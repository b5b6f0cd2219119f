import { getRunLineage, listSources, traceLineage } from '@cordon/protocol/operations/lineage'
import { Waypoints } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link, useLocation, useSearchParams } from 'wouter'
import { useData, usePages } from '../data.ts'
import { fieldsOf } from '../ui/action.tsx'
import { Card, Page, Table } from '../ui/layout.tsx'
import { lineagePath, RunLink, Source, TrustBadge } from '../ui/marks.tsx'
import { Empty, Listed, Loaded } from '../ui/states.tsx'
import { Code, When } from '../ui/text.tsx'
import { Descent } from './descent.tsx'
import { Recall } from './recall.tsx'

export function LineagePage(): ReactNode {
  const [query] = useSearchParams()
  const { source, digest, run, incident } = Object.fromEntries(query)
  if (run) return <RunLineage key={run} run={run} />
  if (source || digest) return <Trace key={source ?? digest} origin={{ source, digest }} incident={incident} />
  return <Sources />
}

function Sources(): ReactNode {
  const [, navigate] = useLocation()
  const sources = usePages(listSources, {})
  const trace = (source = ''): void => navigate(lineagePath({ source }))
  const search = (
    <form className="row" onSubmit={(event) => trace(fieldsOf(event).origin)}>
      <input
        name="origin"
        required
        aria-label="A URL, a source or a digest"
        placeholder="A URL, a source or a digest"
      />
      <button type="submit">Trace</button>
    </form>
  )
  const empty = (
    <Empty icon={Waypoints} title="No untrusted source yet">
      Each page, ticket or message that an agent reads will be listed here.
    </Empty>
  )
  return (
    <Page
      title="Lineage"
      lead="Name one poisoned source, see all that it touched, and recall it in one step."
      actions={search}
    >
      <Card title="Untrusted sources, newest first" flush>
        <Listed pages={sources} empty={empty}>
          {(items) => (
            <Table
              items={items}
              keyOf={({ source, run }) => `${run} ${source}`}
              columns={{
                Source: ({ source }) => <Source source={source} />,
                Trust: ({ trust }) => <TrustBadge trust={trust} />,
                'Entered run': ({ run }) => <RunLink run={run} />,
                When: ({ at }) => <When at={at} />,
              }}
            />
          )}
        </Listed>
      </Card>
    </Page>
  )
}

function Trace({
  origin,
  incident,
}: {
  origin: { source?: string; digest?: string }
  incident: string | undefined
}): ReactNode {
  const lineage = useData(traceLineage, origin)
  const actions = (
    <>
      <Link className="button" href="/lineage">
        All sources
      </Link>
      {lineage.data && <Recall origin={origin} incident={incident} />}
    </>
  )
  return (
    <Page
      title="Lineage"
      lead={
        <>
          All that descends from <Code>{origin.source ?? origin.digest ?? ''}</Code>
        </>
      }
      actions={actions}
    >
      <Loaded query={lineage}>{(data) => <Descent lineage={data} />}</Loaded>
    </Page>
  )
}

function RunLineage({ run }: { run: string }): ReactNode {
  const lineage = useData(getRunLineage, { run })
  return (
    <Page
      title="Lineage"
      lead={
        <>
          What entered <RunLink run={run} />, and all that descends from it. Trace a source to recall it.
        </>
      }
    >
      <Loaded query={lineage}>{(data) => <Descent lineage={data} />}</Loaded>
    </Page>
  )
}
