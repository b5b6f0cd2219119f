import { type Controls, entryId, LIMITS, type Lineage, type LineageNode, type Scope } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import { sql } from 'kysely'
import { EffectLog } from '../effects.ts'
import { factsOf, scanEntries } from '../entries.ts'
import { isoTime, own } from '../tables.ts'
import { keyOf, type Node } from './links.ts'
import { type Reached, reached, type Trace } from './trace.ts'

/** The most entries that are read to list one lineage's approvals and effects. */
const ENTRIES_READ = 200_000

/** The scope in which each kind of node is contained. A message is stopped through the runs at its ends. */
export const SCOPES: Partial<Record<Node['kind'], Scope>> = {
  source: 'source',
  digest: 'source',
  run: 'run',
  memory: 'memory',
}

/** A trace as people see it, with what its runs did, read from the ledger. */
export async function describe(fabric: Fabric, tenant: string, found: Trace): Promise<Lineage> {
  const runs = reached(found, 'run')
  const { controls } = await fabric.tenants.refresh(tenant)
  const agents = await readAgents(fabric, tenant, runs)
  const trusts = new Map(found.links.filter(({ trust }) => trust).map(({ from, trust }) => [keyOf(from), trust]))
  const nodes = Array.from(found.nodes, ([key, { kind, id }]): LineageNode => {
    const facts = kind === 'run' ? { agent: agents.get(id) } : { trust: trusts.get(key) }
    return { key, kind, id, ...facts, contained: isContained({ kind, id }, controls) }
  })
  const edges = found.links.map(({ from, to, run, seq, at }) => ({
    from: keyOf(from),
    to: keyOf(to),
    decisionId: entryId(run, seq),
    at: isoTime(at),
  }))
  const deeds = await readDeeds(fabric, tenant, runs)
  return { nodes, edges, ...deeds, complete: found.complete && deeds.complete }
}

function isContained({ kind, id }: Node, { contained }: Controls): boolean {
  const scope = SCOPES[kind]
  return scope !== undefined && contained[scope]?.has(id) === true
}

async function readAgents({ db }: Fabric, tenant: string, runs: Node[]): Promise<Map<string, string>> {
  const rows = await db.tenant(tenant, (tx) =>
    own(tx)
      .selectFrom('run_summaries')
      .select(['run', 'agent'])
      .where('tenant', '=', tenant)
      .where(sql<boolean>`run = any(${runs.map(({ id }) => id)}::text[])`)
      .execute(),
  )
  return new Map(rows.map(({ run, agent }) => [run, agent]))
}

async function readDeeds({ db }: Fabric, tenant: string, runs: Reached[]): Promise<Omit<Lineage, 'nodes' | 'edges'>> {
  const approvals = new Map<string, Lineage['approvals'][number]>()
  const effects: Lineage['effects'] = []
  let [read, complete] = [0, true]
  const isFull = (log: EffectLog): boolean =>
    read >= ENTRIES_READ || effects.length + log.effects.length >= LIMITS.listedEffects
  for (const { id: run, since } of runs) {
    const log = new EffectLog()
    let first: number | undefined
    for await (const entry of scanEntries(db, { tenant, run }, since - 1)) {
      first ??= entry.seq
      read++
      log.add(entry)
      for (const { id, action } of factsOf(entry, 'approval')) approvals.set(id, { id, run, status: action })
      if (isFull(log)) break
    }
    const isCut = isFull(log)
    effects.push(...log.effects)
    // The entry that the trace names is gone once retention has removed the run's log.
    complete &&= !isCut && first === Math.max(since, 1)
    if (isCut) break
  }
  return { approvals: [...approvals.values()], effects, complete }
}
