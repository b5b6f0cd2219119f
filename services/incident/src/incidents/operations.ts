import { recordAction, type Tx } from '@cordon/ledger'
import {
  bundleIncident,
  CordonError,
  getIncident,
  type IncidentDetail,
  listIncidents,
  makeRegression,
  type Note,
  noteIncident,
  type Principal,
  updateIncident,
} from '@cordon/protocol'
import { type Fabric, type Running, readCursor, serveOperation, together, toPage } from '@cordon/runtime'
import { sql } from 'kysely'
import { type IncidentRow, own } from '../tables.ts'
import { makeBundle } from './bundle.ts'
import { writeRegression } from './regression.ts'
import { changeIncident, incidentNote, readDetail, requireIncident, toIncident } from './store.ts'

export function serveIncidents(fabric: Fabric): Running {
  const { db } = fabric
  const read = (tenant: string, id: string): Promise<IncidentDetail> =>
    db.tenant(tenant, (tx) => readDetail(tx, tenant, id))
  const act = async (
    { tenant, subject: actor }: Principal,
    id: string,
    work: (tx: Tx, row: IncidentRow) => Promise<Note>,
  ): Promise<IncidentDetail> => {
    await recordAction(db, { tenant, actor }, async (tx) => [await work(tx, await requireIncident(tx, tenant, id))])
    return read(tenant, id)
  }
  return together(
    serveOperation(fabric, listIncidents, async ({ after, limit, status, run }, { tenant }) => {
      const [at, id] = readCursor(after)
      const rows = await db.tenant(tenant, (tx) => {
        let query = own(tx)
          .selectFrom('incidents')
          .selectAll()
          .where('tenant', '=', tenant)
          .where(sql<boolean>`opened_at is not null and (opened_at, id) < (${at}, ${id})`)
        if (status) query = query.where('status', '=', status)
        if (run) query = query.where('run', '=', run)
        return query
          .orderBy('opened_at', 'desc')
          .orderBy('id', 'desc')
          .limit(limit + 1)
          .execute()
      })
      return toPage(rows, limit, (row) => `${row.opened_at}.${row.id}`, toIncident)
    }),
    serveOperation(fabric, getIncident, ({ id }, { tenant }) => read(tenant, id)),
    serveOperation(fabric, updateIncident, ({ id, ...changes }, principal) =>
      act(principal, id, async (tx, row) => {
        if (Object.keys(changes).length === 0)
          throw new CordonError('invalid_request', 'give a status, a severity or an owner')
        return incidentNote('updated', await changeIncident(tx, row, changes))
      }),
    ),
    serveOperation(fabric, noteIncident, ({ id, text }, principal) =>
      act(principal, id, async (tx, row) => {
        const note = { tenant: row.tenant, incident: id, author: principal.subject, at: Date.now() }
        await own(tx)
          .insertInto('incident_notes')
          .values({ ...note, text })
          .execute()
        return incidentNote('noted', row)
      }),
    ),
    serveOperation(fabric, bundleIncident, async ({ id }, principal) => {
      const incident = await act(principal, id, async () => ({ type: 'export', data: { what: 'bundle', id } }))
      return makeBundle(fabric, principal.tenant, incident)
    }),
    serveOperation(fabric, makeRegression, async ({ id }, principal) => {
      const made = await writeRegression(fabric, principal.tenant, await read(principal.tenant, id))
      await act(principal, id, async (tx, row) =>
        incidentNote('regression', await changeIncident(tx, row, { has_regression: made.problem === undefined })),
      )
      return made
    }),
  )
}
