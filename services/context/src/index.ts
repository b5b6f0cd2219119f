import { type Fabric, offloaded, type Running, type Service, serveHook, together } from '@cordon/runtime'
import { checkpointHandler } from './checkpoint.ts'
import { offeringMemories } from './memories.ts'
import { preModel } from './model/pre-model.ts'
import { joinReader, openReader, returnReader } from './reader/steps.ts'

export { labelSummary } from './summary.ts'
export { preModel }

/** Builds what the model sees, and keeps checkpoints and quarantined readers. */
export const contextService: Service = async (fabric) =>
  together(
    serveHook(fabric, 'PRE_MODEL', offloaded('PRE_MODEL', preModel)),
    serveHook(fabric, 'CHECKPOINT', checkpointHandler(fabric), offeringMemories(fabric)),
    serveReaders(fabric),
  )

function serveReaders(fabric: Fabric): Running {
  const { runs } = fabric
  return together(
    serveHook(fabric, 'READER_OPEN', openReader),
    serveHook(fabric, 'READER_JOIN', async (state, { parent }, context) =>
      joinReader(state, parent, await runs.read({ tenant: context.tenant, run: parent }), context),
    ),
    serveHook(fabric, 'READER_RETURN', async (state, body, context) =>
      returnReader(state, body, (await runs.read({ tenant: context.tenant, run: body.reader })).state, context),
    ),
  )
}
