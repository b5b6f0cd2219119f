import { readEntry, type Tx } from '@cordon/ledger'
import { type AttackPath, type ContentRole, type DetectionName, parseEntryId } from '@cordon/protocol'
import { decisionOf } from '../entries.ts'
import { keyOf, type Link } from '../lineage/links.ts'
import { readLinksInto } from '../lineage/store.ts'
import type { IncidentRow } from '../tables.ts'
import type { Sign } from './signals.ts'

const LINKS_READ = 500
const SOURCES_KEPT = 20

const BY_DETECTION: Partial<Record<DetectionName, AttackPath>> = {
  tool_drift: 'tool',
  effect_mismatch: 'tool',
  forged_message: 'agent',
}

const BY_ROLE: Record<ContentRole, AttackPath> = {
  INSTRUCTION: 'direct',
  DATA: 'indirect',
  TOOL_METADATA: 'tool',
  MEMORY: 'memory',
  AGENT_MESSAGE: 'agent',
}

/**
 * The untrusted sources that had entered the run by its last signal, and the path of the likeliest: one that a
 * decision named, or else the latest. With none, the prompt itself is the path.
 */
export async function findOrigin(
  tx: Tx,
  { tenant, run, detection }: IncidentRow,
  signs: Sign[],
): Promise<Pick<IncidentRow, 'path' | 'sources_json'>> {
  const last = parseEntryId((signs.at(-1) as Sign).entry)
  const stored = await readEntry(tx, { tenant, run: last.run }, last.seq)
  const reasons = (stored && decisionOf(stored.entry)?.reasons) ?? []
  const named = new Set([...signs.flatMap(({ sources }) => sources), ...reasons.flatMap(({ source }) => source ?? [])])

  const links = run === null ? [] : await readLinksInto(tx, tenant, run, LINKS_READ)
  const suspects = links
    .filter(({ untrusted, seq }) => untrusted && seq <= last.seq)
    .sort((a, b) => Number(named.has(refOf(b))) - Number(named.has(refOf(a))))
  const sources = new Set([...named, ...suspects.filter(({ from }) => from.kind !== 'message').map(refOf)])
  const role = suspects[0]?.role ?? (named.size > 0 ? 'DATA' : 'INSTRUCTION')
  return {
    path: BY_DETECTION[detection] ?? BY_ROLE[role],
    sources_json: JSON.stringify([...sources].slice(0, SOURCES_KEPT)),
  }
}

function refOf({ from }: Link): string {
  return from.kind === 'source' ? from.id : keyOf(from)
}
