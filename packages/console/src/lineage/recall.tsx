import type { Lineage, LineageNode } from '@cordon/protocol'
import { recall } from '@cordon/protocol/operations/lineage'
import type { ReactNode } from 'react'
import { Action, RemarkField } from '../ui/action.tsx'
import { Code, count } from '../ui/text.tsx'

/** A lineage gives each approval's last action as its status. */
const OPEN = ['requested', 'endorsed', 'approved', 'granted', 'grant_used']

interface RecallProps {
  origin: { source?: string; digest?: string }
  incident: string | undefined
  lineage: Lineage
}

export function Recall({ origin, incident, lineage }: RecallProps): ReactNode {
  const open = lineage.approvals.filter(({ status }) => OPEN.includes(status))
  return (
    <Action
      operation={recall}
      input={({ reason }) => ({ ...origin, incident, reason })}
      done={({ lineage: done, voided }) =>
        `Recalled: ${runsOf(done)} frozen, ${memoriesOf(done)} quarantined, ${count(voided, 'approval')} voided.`
      }
      label="Recall…"
      verb="Recall"
      title="Recall all of this?"
      look="danger"
    >
      <ul className="plan">
        <li>
          Block <Code>{origin.source ?? origin.digest ?? ''}</Code>
        </li>
        <li>Freeze {runsOf(lineage)}</li>
        <li>Quarantine {memoriesOf(lineage)}</li>
        <li>Void {count(open.length, 'open approval')}</li>
      </ul>
      {lineage.effects.length > 0 && (
        <p className="notice warn">
          Only a person can undo the {count(lineage.effects.length, 'effect')} already released.
        </p>
      )}
      <p className="muted">
        It also takes in whatever has descended since this preview. Undo it under Containments; voided approvals stay
        void.
      </p>
      <RemarkField name="reason" />
    </Action>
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
