import { recordAction } from '@cordon/ledger'
import { configureDetection, listDetections } from '@cordon/protocol'
import { type Fabric, type Running, serveOperation, together } from '@cordon/runtime'
import { own } from '../tables.ts'
import { type Detections, readDetections } from './catalog.ts'

export function serveDetections(fabric: Fabric): Running {
  const read = (tenant: string): Promise<Detections> => fabric.db.tenant(tenant, (tx) => readDetections(tx, tenant))
  return together(
    serveOperation(fabric, listDetections, async (_input, { tenant }) => ({
      items: Object.values(await read(tenant)),
    })),
    serveOperation(fabric, configureDetection, async ({ name, ...changes }, { tenant, subject: actor }) => {
      await recordAction(fabric.db, { tenant, actor }, async (tx) => {
        const { name: _name, title: _title, tags: _tags, ...before } = (await readDetections(tx, tenant))[name]
        const settings = { ...before, ...changes }
        const settings_json = JSON.stringify(settings)
        await own(tx)
          .insertInto('detections')
          .values({ tenant, name, settings_json })
          .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet({ settings_json }))
          .execute()
        return [{ type: 'detection', data: { name, settings } }]
      })
      return (await read(tenant))[name]
    }),
  )
}
