import type { Tx } from '@cordon/ledger'
import type { Controls } from '@cordon/protocol'
import { sql } from 'kysely'
import { readParents } from '../lineage/store.ts'
import { own } from '../tables.ts'

/** Of these runs, each frozen one with its containment. As in a decision, a freeze of any ancestor or its agent counts. */
export async function findFrozen(
  tx: Tx,
  tenant: string,
  { contained }: Controls,
  runs: string[],
): Promise<Map<string, string>> {
  const whole = contained.tenant?.get(tenant)
  if (whole !== undefined) return new Map(runs.map((run) => [run, whole]))
  const frozen = new Map<string, string>()
  if (!contained.run?.size && !contained.agent?.size) return frozen
  const children = new Map<string, string[]>(runs.map((run) => [run, []]))
  for (let generation = runs; generation.length > 0; ) {
    const agents = await readAgents(tx, tenant, generation)
    for (const run of generation) {
      const containment = contained.run?.get(run) ?? contained.agent?.get(agents.get(run) ?? '')
      if (containment !== undefined) frozen.set(run, containment)
    }
    const free = generation.filter((run) => !frozen.has(run))
    generation = []
    for (const { parent, child } of await readParents(tx, tenant, free)) {
      if (children.get(parent)?.push(child)) continue
      children.set(parent, [child])
      generation.push(parent)
    }
  }
  // A map's iterator also visits what is added meanwhile, so a freeze reaches every generation.
  for (const [run, containment] of frozen)
    for (const child of children.get(run) ?? []) if (!frozen.has(child)) frozen.set(child, containment)
  return frozen
}

export async function readAgents(tx: Tx, tenant: string, runs: string[]): Promise<Map<string, string>> {
  const rows = await own(tx)
    .selectFrom('run_summaries')
    .select(['run', 'agent'])
    .where('tenant', '=', tenant)
    .where(sql<boolean>`run = any(${runs}::text[])`)
    .execute()
  return new Map(rows.map(({ run, agent }) => [run, agent]))
}
