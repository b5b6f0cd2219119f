import type { Trust } from '@cordon/protocol'
import { getIncident } from '@cordon/protocol/operations/incidents'
import { traceLineage } from '@cordon/protocol/operations/lineage'
import { getRun } from '@cordon/protocol/operations/runs'
import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { useMay } from '../data.ts'
import { Code, Text, words } from './text.tsx'

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain'

const STATES: Record<Exclude<Tone, 'plain'>, string[]> = {
  good: ['approved', 'spent', 'allowed', 'executed', 'resolved', 'stored'],
  warn: ['pending', 'requested', 'held', 'tainted', 'quarantined', 'medium', 'unconfirmed', 'open', 'changed'],
  bad: ['refused', 'blocked', 'rejected', 'high', 'critical', 'mismatch', 'ungated'],
  info: ['frozen', 'contained', 'sanitized', 'investigating', 'new'],
}

/** States whose own names would need the manual. */
const TITLES: Record<string, string> = { pending: 'Waiting', spent: 'Approved and run', used: 'Used up' }

const TRUST: Record<Trust, [Tone, string]> = {
  HOST: ['good', 'Host'],
  USER: ['good', 'User'],
  RECORD: ['info', 'Record'],
  SCOPED_AGENT_OUTPUT: ['warn', 'Agent output'],
  UNTRUSTED_EXTERNAL: ['bad', 'Untrusted'],
}

export function toneOf(state: string): Tone {
  return (Object.entries(STATES).find(([, states]) => states.includes(state))?.[0] as Tone) ?? 'plain'
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>
}

/** A status, an outcome or a severity. */
export function State({ of }: { of: string }): ReactNode {
  return <Badge tone={toneOf(of)}>{TITLES[of] ?? words(of)}</Badge>
}

export function TrustBadge({ trust }: { trust: Trust | undefined }): ReactNode {
  return trust && <Badge tone={TRUST[trust][0]}>{TRUST[trust][1]}</Badge>
}

export function pathTo(section: string, id: string): string {
  return `/${section}/${encodeURIComponent(id)}`
}

export function lineagePath(
  start: { source: string } | { digest: string } | { run: string },
  incident?: string,
): string {
  return `/lineage?${new URLSearchParams({ ...start, ...(incident && { incident }) })}`
}

export function RunLink({ run }: { run: string }): ReactNode {
  return useMay()(getRun) ? (
    <Link href={pathTo('runs', run)}>
      <Code>{run}</Code>
    </Link>
  ) : (
    <Code>{run}</Code>
  )
}

export function IncidentLink({ id }: { id: string }): ReactNode {
  return useMay()(getIncident) && <Link href={pathTo('incidents', id)}>Incident</Link>
}

/** A source's name can be an address that an attacker chose, so the name itself is never a link. */
export function Source({ source, incident }: { source: string; incident?: string }): ReactNode {
  return (
    <span className="traced">
      <Code>{source}</Code>{' '}
      {useMay()(traceLineage) && (
        <Link href={lineagePath({ source }, incident)}>
          Trace
          <span className="unseen">
            {' '}
            <Text>{source}</Text>
          </span>
        </Link>
      )}
    </span>
  )
}
