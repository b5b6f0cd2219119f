import { recordAction } from '@cordon/ledger'
import { type Containment, contain, listContainments, type Principal, undoContainment } from '@cordon/protocol'
import { closeConnections, type Fabric, type Running, serveOperation, together, toPage } from '@cordon/runtime'
import type { z } from 'zod'
import { factsOf } from '../entries.ts'
import { findRun } from '../runs.ts'
import { addContainments, liftContainments, selectContainments, toContainment } from './store.ts'
import { canonicalTarget } from './target.ts'

/** None of these reads a projection, so they work however far behind the event stream the service is. */
export function serveContainments(fabric: Fabric): Running {
  const { db } = fabric
  return together(
    serveOperation(fabric, listContainments, async ({ after, limit, state, scope, target }, { tenant }) => {
      const rows = await db.tenant(tenant, (tx) => {
        let query = selectContainments(tx, tenant).limit(limit + 1)
        if (after) query = query.where('id', '<', after)
        if (state === 'active') query = query.where('lifted_at', 'is', null)
        if (scope) query = query.where('scope', '=', scope)
        if (target) query = query.where('target', '=', scope ? canonicalTarget(scope, target, tenant) : target)
        return query.execute()
      })
      return toPage(rows, limit, ({ id }) => id, toContainment)
    }),
    serveOperation(fabric, contain, (input, principal) => freeze(fabric, principal, input)),
    serveOperation(fabric, undoContainment, async ({ id }, principal) => {
      const [containment] = await liftContainments(db, principal, 'id', id)
      return containment as Containment
    }),
  )
}

async function freeze(
  fabric: Fabric,
  { tenant, subject: actor }: Principal,
  { scope, reason, incident, ...input }: z.output<typeof contain.input>,
): Promise<z.input<typeof contain.output>> {
  const target = canonicalTarget(scope, input.target, tenant)
  let done: z.input<typeof contain.output> | undefined
  await recordAction(fabric.db, { tenant, actor, changesControls: true }, async (tx) => {
    const notes = await addContainments(tx, { tenant, actor, reason, incident }, [{ scope, target }])
    const inForce = selectContainments(tx, tenant).where('lifted_at', 'is', null).where('recall', 'is', null)
    const row = await inForce.where('scope', '=', scope).where('target', '=', target).executeTakeFirstOrThrow()
    const isUnknown = scope === 'run' && !(await findRun(tx, { tenant, run: target }))
    const warning = isUnknown ? `there is no run ${target} yet; it is frozen all the same` : undefined
    done = { containment: toContainment(row), voided: factsOf({ notes }, 'approval').length, warning }
    return notes
  })
  if (scope === 'credential')
    await closeConnections(fabric, { tenant, credential: target }).catch((err: unknown) =>
      fabric.log.warn({ err }, 'the connections of a revoked credential stay open until the next sweep'),
    )
  return done as z.input<typeof contain.output>
}
