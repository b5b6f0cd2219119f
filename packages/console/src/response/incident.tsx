import type { IncidentDetail } from '@cordon/protocol'
import { stringifyJson } from '@cordon/protocol/json'
import { bundleIncident, getIncident, makeRegression } from '@cordon/protocol/operations/incidents'
import { getEntry } from '@cordon/protocol/operations/runs'
import type { ReactNode } from 'react'
import { useData } from '../data.ts'
import { Entry } from '../runs/entry.tsx'
import { download, useAction } from '../ui/action.tsx'
import { Card, Facts, Page } from '../ui/layout.tsx'
import { Badge, RunLink, Source } from '../ui/marks.tsx'
import { Loaded, Problem } from '../ui/states.tsx'
import { Code, count, Text, When, words } from '../ui/text.tsx'
import { Contain } from './contain.tsx'
import { ContainmentTable } from './containments.tsx'
import { Recalls } from './recalls.tsx'
import { Notes, Triage } from './triage.tsx'

const SIGNALS_SHOWN = 5

export function IncidentPage({ id }: { id: string }): ReactNode {
  const query = useData(getIncident, { id })
  const { title = 'Incident', run, agent, tool, sources = [] } = query.data ?? {}
  // A source with no place in its name stands for all that a tool returns or an agent says.
  const source = sources.find((name) => /^tool:[^:]+:/.test(name))
  const actions = query.data && <Contain incident={id} targets={{ run, agent, tool, source }} />
  return (
    <Page
      title={title}
      lead={
        <>
          Incident <Code>{id}</Code>
        </>
      }
      actions={actions}
    >
      <Loaded query={query}>{(incident) => <Detail incident={incident} />}</Loaded>
    </Page>
  )
}

function Detail({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, run, agent, tool, path, tags, openedAt, sources, decisions, signals, containments } = incident
  const single = containments.filter(({ recall }) => recall === undefined)
  return (
    <div className="with-aside">
      <div className="stack">
        <Card title="What happened">
          <Facts
            of={{
              Opened: <When at={openedAt} />,
              Agent: agent && <Text>{agent}</Text>,
              Run: run && <RunLink run={run} />,
              Tool: tool && <Code>{tool}</Code>,
              Path: words(path),
              Tags: (
                <span className="row">
                  {tags.map((tag) => (
                    <Badge key={tag}>{tag}</Badge>
                  ))}
                </span>
              ),
            }}
          />
          {decisions.slice(0, SIGNALS_SHOWN).map((entry) => (
            <Signal key={entry} id={entry} />
          ))}
          {signals > SIGNALS_SHOWN && <p className="muted">The evidence bundle has all {count(signals, 'signal')}.</p>}
        </Card>
        <Card title="Untrusted sources behind it">
          {sources.map((source) => (
            <Source key={source} source={source} incident={id} />
          ))}
          <p className="muted">
            {sources.length > 0
              ? 'The likeliest comes first. Trace one to see all that it touched, and to recall it.'
              : 'None are known.'}
          </p>
        </Card>
        <Recalls state="all" incident={id} />
        {(single.length > 0 || containments.length === 0) && (
          <Card title="Containments" flush>
            {single.length > 0 ? (
              <ContainmentTable items={single} />
            ) : (
              <p className="muted padded">Nothing has been contained for this incident.</p>
            )}
          </Card>
        )}
        <Notes {...incident} />
      </div>
      <div className="stack">
        <Triage {...incident} />
        <Exports {...incident} />
      </div>
    </div>
  )
}

function Signal({ id }: { id: string }): ReactNode {
  const query = useData(getEntry, { id }, { refetchInterval: false })
  if (query.error) return <Problem message={query.error.message} />
  return (
    query.data && (
      <ol className="timeline">
        <Entry entry={query.data} />
      </ol>
    )
  )
}

function Exports({ id, hasRegression }: IncidentDetail): ReactNode {
  const bundle = useAction(bundleIncident, (evidence) => {
    download(`incident-${id}.json`, stringifyJson(evidence))
    return evidence.complete
      ? 'The bundle was saved.'
      : 'The bundle was saved. A limit or retention left something out.'
  })
  const regression = useAction(makeRegression, ({ fileName, yaml, problem }) => {
    download(fileName, yaml)
    return problem
      ? 'The case was saved, but the policy fails it.'
      : "The case was saved. Put it in your policy's tests folder."
  })
  return (
    <>
      <Card title="Evidence">
        <p className="muted">
          What the model saw, policy allowed, people approved and tools ran. Signed, with no secrets.
        </p>
        <button type="button" disabled={bundle.isPending} onClick={() => bundle.mutate({ id })}>
          Download the bundle
        </button>
        <Problem message={bundle.error?.message} />
      </Card>
      <Card title="Regression case" actions={hasRegression && <Badge tone="good">Made</Badge>}>
        <p className="muted">
          Replays this attack in <code>cordon policy test</code>, so that no later policy lets it through.
        </p>
        <button type="button" disabled={regression.isPending} onClick={() => regression.mutate({ id })}>
          Download the case
        </button>
        <Problem
          message={
            regression.error?.message ??
            (regression.data?.problem &&
              `the policy in force fails this case, so it is not counted as coverage: ${regression.data.problem}`)
          }
        />
      </Card>
    </>
  )
}
