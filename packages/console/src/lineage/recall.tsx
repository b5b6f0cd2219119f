import type { Lineage, LineageNode } from '@cordon/protocol'
import { recall, traceLineage } from '@cordon/protocol/operations/lineage'
import type { ReactNode } from 'react'
import { useData } from '../data.ts'
import { Action, RemarkField } from '../ui/action.tsx'
import { Loaded } from '../ui/states.tsx'
import { Code, count } from '../ui/text.tsx'

interface Origin {
  source?: string
  digest?: string
}

export function Recall({ origin, incident }: { origin: Origin; incident: string | undefined }): ReactNode {
  const { refetch } = useData(traceLineage, origin)
  return (
    <Action
      operation={recall}
      prepare={refetch}
      input={({ reason }) => ({ ...origin, incident, reason })}
      done={({ lineage: done, voided }) =>
        `Recalled: ${runsOf(done)} frozen, ${memoriesOf(done)} quarantined, ${count(voided, 'approval')} voided.`
      }
      label="Recall…"
      verb="Recall"
      title="Recall all of this?"
      look="danger"
    >
      <Plan origin={origin} />
      <p className="muted">
        It also takes in whatever has descended since this preview. Undo it under Containments; voided approvals stay
        void.
      </p>
      <RemarkField name="reason" />
    </Action>
  )
}

/** What the recall would do, as the fabric has just counted it. */
function Plan({ origin }: { origin: Origin }): ReactNode {
  const query = useData(traceLineage, origin, { refetchOnMount: false })
  return (
    <Loaded query={query}>
      {(lineage) => (
        <>
          <ul className="plan">
            <li>
              Block <Code>{lineage.nodes[0]?.id ?? ''}</Code>
            </li>
            <li>Freeze {runsOf(lineage)}</li>
            <li>Quarantine {memoriesOf(lineage)}</li>
            <li>Void {count(lineage.voids, 'open approval')}</li>
          </ul>
          {lineage.edges.length === 0 && <p className="notice warn">No run has read anything by this name.</p>}
          {lineage.effects.length > 0 && (
            <p className="notice warn">
              Only a person can undo the {count(lineage.effects.length, 'effect')} already released.
            </p>
          )}
        </>
      )}
    </Loaded>
  )
}

function amountOf({ nodes }: Lineage, wanted: LineageNode['kind']): number {
  return nodes.filter(({ kind }) => kind === wanted).length
}

function runsOf(lineage: Lineage): string {
  return count(amountOf(lineage, 'run'), 'run')
}

function memoriesOf(lineage: Lineage): string {
  return count(amountOf(lineage, 'memory'), 'memory', 'memories')
}
