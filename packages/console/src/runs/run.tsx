import { getRun, getTimeline } from '@cordon/protocol/operations/runs'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { useData, usePages } from '../data.ts'
import { Contain } from '../response/contain.tsx'
import { Card, Facts, Page } from '../ui/layout.tsx'
import { lineagePath } from '../ui/marks.tsx'
import { Listed, Loaded } from '../ui/states.tsx'
import { Code, Text, When } from '../ui/text.tsx'
import { Entry } from './entry.tsx'
import { RunState } from './runs.tsx'

export function RunPage({ run }: { run: string }): ReactNode {
  const summary = useData(getRun, { run })
  const timeline = usePages(getTimeline, { run, view: 'brief' })
  const actions = summary.data && (
    <>
      <Link className="button" href={lineagePath({ run })}>
        Show its lineage
      </Link>
      <Contain targets={{ run, agent: summary.data.agent }} />
    </>
  )
  return (
    <Page title="Run" lead={<Code>{run}</Code>} actions={actions}>
      <Loaded query={summary}>
        {(data) => (
          <>
            <div className="card padded">
              <Facts
                of={{
                  Agent: <Text>{data.agent}</Text>,
                  State: <RunState {...data} />,
                  'Frozen by': data.frozenBy && (
                    <Link href="/containments">
                      <Code>{data.frozenBy}</Code>
                    </Link>
                  ),
                  Started: <When at={data.startedAt} />,
                  'Last active': <When at={data.lastAt} />,
                  Allowed: data.allowed,
                  Held: data.held,
                  Denied: data.denied,
                }}
              />
            </div>
            <Card title="Timeline">
              <Listed pages={timeline} empty={<p className="muted">Retention has removed this run's entries.</p>}>
                {(entries) => (
                  <ol className="timeline">
                    {entries.map((entry) => (
                      <Entry key={entry.id} entry={entry} />
                    ))}
                  </ol>
                )}
              </Listed>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  )
}
