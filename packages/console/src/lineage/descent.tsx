import type { Lineage, LineageNode } from '@cordon/protocol'
import { Waypoints } from 'lucide-react'
import { lazy, type ReactNode } from 'react'
import { Link } from 'wouter'
import { Card, Table } from '../ui/layout.tsx'
import { pathTo, RunLink, Source, State } from '../ui/marks.tsx'
import { Boundary, Empty } from '../ui/states.tsx'
import { Code, count, Text, When, words } from '../ui/text.tsx'

const Graph = lazy(async () => ({ default: (await import('./graph.tsx')).Graph }))

/** Past this, a drawing can be neither read nor laid out quickly. */
const DRAWN_NODES = 150

export function Descent({ lineage }: { lineage: Lineage }): ReactNode {
  const { nodes, edges, approvals, effects, complete } = lineage
  if (edges.length === 0)
    return (
      <div className="card">
        <Empty icon={Waypoints} title="Nothing is linked to this">
          The ledger knows of no run, memory or message that it touched.
        </Empty>
      </div>
    )
  return (
    <>
      {!complete && <p className="notice warn">A limit cut these lists short.</p>}
      {nodes.length > DRAWN_NODES && (
        <p className="notice info">
          The graph shows the first {DRAWN_NODES} of {count(nodes.length, 'item')}.
        </p>
      )}
      <div className="card graph">
        <Boundary>
          <Graph nodes={nodes.slice(0, DRAWN_NODES)} edges={edges} />
        </Boundary>
      </div>
      <Card title="Effects that were released" flush>
        {effects.length === 0 ? (
          <p className="muted padded">None. Nothing was sent, paid or changed.</p>
        ) : (
          <Table
            items={effects}
            keyOf={({ decisionId }) => decisionId}
            columns={{
              Tool: ({ tool }) => <Code>{tool}</Code>,
              Effect: ({ sink = 'unknown' }) => words(sink),
              Outcome: ({ outcome }) => <State of={outcome} />,
              Run: ({ run }) => <RunLink run={run} />,
              When: ({ at }) => <When at={at} />,
            }}
          />
        )}
      </Card>
      <div className="pair">
        <Card title="In the graph" flush>
          <Table
            items={nodes}
            keyOf={({ key }) => key}
            columns={{
              Kind: ({ kind }) => words(kind),
              Name: (node) => <NodeName {...node} />,
              State: ({ contained }) => <State of={contained ? 'contained' : 'not_contained'} />,
            }}
          />
        </Card>
        <Card title="Approvals" flush>
          {approvals.length === 0 ? (
            <p className="muted padded">None were asked for.</p>
          ) : (
            <Table
              items={approvals}
              keyOf={({ id }) => id}
              columns={{
                Approval: ({ id }) => (
                  <Link href={pathTo('approvals', id)}>
                    <Code>{id}</Code>
                  </Link>
                ),
                Status: ({ status }) => <State of={status} />,
              }}
            />
          )}
        </Card>
      </div>
    </>
  )
}

function NodeName({ kind, id, agent }: LineageNode): ReactNode {
  if (kind === 'source') return <Source source={id} />
  return kind === 'run' ? (
    <>
      <RunLink run={id} />{' '}
      <span className="muted">
        <Text>{agent ?? ''}</Text>
      </span>
    </>
  ) : (
    <Code>{id}</Code>
  )
}
