import { namesOf } from '@cordon/engine/checks/scope'
import { admit, containment } from '@cordon/engine/controls'
import { CordonError, getRunStanding } from '@cordon/protocol'
import { type Fabric, type Running, serveOperation } from '@cordon/runtime'

/** A proxy asks this while a tunnel is open, so that a freeze closes it. */
export function serveStanding(fabric: Fabric): Running {
  return serveOperation(fabric, getRunStanding, async ({ run, tool, host }, principal) => {
    if ((principal.run ?? run) !== run) throw new CordonError('forbidden', 'the token is for another run')
    return fabric.runs.propose(
      { tenant: principal.tenant, run },
      principal.subject,
      'fresh',
      async ({ state, context }) => {
        const isFrozen =
          admit(state, context) ??
          containment(context, 'tool', [tool]) ??
          containment(context, 'destination', namesOf({ canonical: host, host }))
        return { result: { open: !isFrozen && !state.run.closed } }
      },
    )
  })
}
