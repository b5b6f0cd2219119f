import type { Tx } from '@cordon/ledger'
import type { PinStatus, PinView } from '@cordon/protocol'
import type { Fabric } from '@cordon/runtime'
import { type Selectable, sql } from 'kysely'
import { diffDefinitions } from './diff.ts'
import { type DefinitionRow, withDefinitions } from './store.ts'

const PAGE_ROWS = 200
/** Characters of stored definitions after which a page ends early, so that it fits one message. */
const PAGE_LENGTH = 1_000_000

type Row = Selectable<DefinitionRow>

interface PinQuery {
  status: PinStatus | 'all'
  server?: string | undefined
  cursor?: string | undefined
}

interface PinPage {
  pins: PinView[]
  next?: string
}

export function readPins(fabric: Fabric, tenant: string, query: PinQuery): Promise<PinPage> {
  return fabric.db.tenant(tenant, async (tx) => {
    const rows = await readRows(tx, tenant, query)
    const pins: PinView[] = []
    let length = 0
    for (const row of rows) {
      const last = pins.at(-1)
      if (last && (pins.length === PAGE_ROWS || length > PAGE_LENGTH))
        return { pins, next: `${last.name} ${last.digest}` }
      const before = row.status === 'approved' ? row : await readApproved(tx, row)
      length += row.definition.length + (before?.definition.length ?? 0)
      pins.push(viewOf(row, before, (text) => fabric.keys.decrypt(tenant, text)))
    }
    return { pins }
  })
}

function readRows(tx: Tx, tenant: string, { status, server, cursor = '' }: PinQuery): Promise<Row[]> {
  const [name, digest = ''] = cursor.replaceAll('\0', '').split(' ')
  return withDefinitions(tx)
    .selectFrom('definitions')
    .selectAll()
    .where((row) => row.and({ tenant, ...(server && { server }), ...(status !== 'all' && { status }) }))
    .where(sql<boolean>`(name, digest) > (${name}, ${digest})`)
    .orderBy('name')
    .orderBy('digest')
    .limit(PAGE_ROWS + 1)
    .execute()
}

function readApproved(tx: Tx, { tenant, name }: Row): Promise<Row | undefined> {
  return withDefinitions(tx)
    .selectFrom('definitions')
    .selectAll()
    .where((row) => row.and({ tenant, name, status: 'approved' }))
    .orderBy('decided_at', 'desc')
    .limit(1)
    .executeTakeFirst()
}

function viewOf(row: Row, before: Row | undefined, decrypt: (text: string) => string): PinView {
  const { name, digest, server, kind, status } = row
  return {
    name,
    digest,
    server,
    kind,
    status,
    ...(before && before !== row && { replaces: before.digest }),
    diff: diffDefinitions(before && decrypt(before.definition), decrypt(row.definition)),
    offeredBy: row.offered_by,
    offeredAt: row.offered_at.toISOString(),
    ...(row.decided_by && { decidedBy: row.decided_by, decidedAt: row.decided_at?.toISOString() }),
  }
}
