import { recordAction } from '@cordon/ledger'
import {
  CordonError,
  getRunLineage,
  listSources,
  type Page,
  recall,
  searchPayload,
  type Trust,
  traceLineage,
  undoRecall,
} from '@cordon/protocol'
import { type Fabric, type Running, readCursor, serveOperation, together, toPage } from '@cordon/runtime'
import { sql } from 'kysely'
import { liftContainments } from '../containment/store.ts'
import type { Follower } from '../projection/follower.ts'
import { requireRun } from '../runs.ts'
import { isoTime, type LineageRow } from '../tables.ts'
import { describe } from './describe.ts'
import { keyOf, type Node, sourceNode } from './links.ts'
import { recallFrom, traceNow } from './recall.ts'
import { columnOf, linkOf, readLinksInto } from './store.ts'

const SOURCES_SHOWN = 500

export function serveLineage(fabric: Fabric, follower: Follower): Running {
  const { db } = fabric
  return together(
    serveOperation(fabric, listSources, (input, { tenant }) => readSources(fabric, tenant, input)),
    serveOperation(fabric, traceLineage, async (input, { tenant }) =>
      describe(fabric, tenant, await traceNow(fabric, follower, tenant, originOf(input))),
    ),
    serveOperation(fabric, getRunLineage, async ({ run }, { tenant }) => {
      await db.tenant(tenant, (tx) => requireRun(tx, { tenant, run }))
      const found = await traceNow(fabric, follower, tenant, { kind: 'run', id: run })
      const inward = await db.tenant(tenant, (tx) => readLinksInto(tx, tenant, run, SOURCES_SHOWN))
      const isBroad = (id: string): boolean => inward.some(({ from }) => from.id.startsWith(`${id}:`))
      for (const link of inward) {
        if (found.nodes.has(keyOf(link.from)) || (!link.trust && isBroad(link.from.id))) continue
        found.nodes.set(keyOf(link.from), { ...link.from, since: 0 })
        found.links.push(link)
      }
      return describe(fabric, tenant, { ...found, complete: found.complete && inward.length < SOURCES_SHOWN })
    }),
    serveOperation(fabric, recall, async (input, principal) => {
      const { found, ...done } = await recallFrom(fabric, follower, principal, { ...input, origin: originOf(input) })
      return { ...done, lineage: await describe(fabric, principal.tenant, found) }
    }),
    serveOperation(fabric, undoRecall, async ({ id }, principal) => ({
      containments: await liftContainments(db, principal, 'recall', id),
    })),
    serveOperation(fabric, searchPayload, async ({ digest }, { subject: actor }) => {
      await follower.catchUp('*')
      const tenants = await findPayload(fabric, digest)
      for (const { tenant } of tenants)
        await recordAction(db, { tenant, actor }, async () => [
          { type: 'export', data: { what: 'payload_search', id: digest } },
        ])
      return { tenants }
    }),
  )
}

function originOf({ source, digest }: { source?: string | undefined; digest?: string | undefined }): Node {
  if (source !== undefined && digest === undefined) return sourceNode(source)
  if (digest !== undefined && source === undefined) return { kind: 'digest', id: digest }
  throw new CordonError('invalid_request', 'give either a source or a digest', { path: 'source' })
}

async function readSources(
  { db }: Fabric,
  tenant: string,
  { after, limit }: { after?: string | undefined; limit: number },
): Promise<Page<{ source: string; trust: Trust | undefined; run: string; at: string }>> {
  const [at, key] = readCursor(after)
  const { rows } = await db.tenant(tenant, (tx) =>
    sql<LineageRow>`select * from lineage
      where tenant = ${tenant} and untrusted and parent_kind = 'source' and at <= ${at} and (at < ${at} or parent || child < ${key})
      order by at desc, parent || child desc limit ${limit + 1}`.execute(tx),
  )
  return toPage(
    rows,
    limit,
    (row) => `${row.at}.${row.parent}${row.child}`,
    (row) => ({ source: linkOf(row).from.id, trust: linkOf(row).trust, run: row.run, at: isoTime(row.at) }),
  )
}

async function findPayload(
  { db }: Fabric,
  digest: string,
): Promise<{ tenant: string; places: number; firstAt: string; lastAt: string }[]> {
  const { rows } = await db.platform((tx) =>
    sql<{ tenant: string; places: number; first: number; last: number }>`
      select tenant, count(*) as places, min(at) as first, max(at) as last from lineage
      where parent = ${columnOf({ kind: 'digest', id: digest })} group by tenant order by tenant`.execute(tx),
  )
  return rows.map(({ tenant, places, first, last }) => ({
    tenant,
    places,
    firstAt: isoTime(first),
    lastAt: isoTime(last),
  }))
}
