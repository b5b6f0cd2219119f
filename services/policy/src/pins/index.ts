import type { Context, Outcome } from '@cordon/engine'
import { approvePins, type Body, listPins, offerPins, rejectPins } from '@cordon/protocol'
import { type Fabric, type Running, serveHook, serveOperation, together } from '@cordon/runtime'
import { decidePins } from './decide.ts'
import { readOffer } from './offer.ts'
import { judgeOffer } from './reconcile.ts'
import { recordOffer } from './store.ts'
import { readPins } from './views.ts'

/** Serves the `TOOL_LIST` hook and the review of pins. */
export function servePins(fabric: Fabric): Running {
  return together(
    serveHook(fabric, 'TOOL_LIST', (_state, body, context) => toolList(fabric, body, context)),
    serveOperation(fabric, listPins, (query, { tenant }) => readPins(fabric, tenant, query)),
    serveOperation(fabric, offerPins, async (input, { tenant, subject }) => {
      const offer = readOffer(input)
      const standing = await recordOffer(fabric, { tenant, actor: subject }, offer)
      return {
        pins: offer.parts.filter((part) => standing.statusOf(part) !== 'approved').map(({ name, digest }) => ({ name, digest })),
        unusable: offer.unusable.map(({ message }) => message),
      }
    }),
    serveOperation(fabric, approvePins, async ({ pins }, { tenant, subject }) => ({
      decided: await decidePins(fabric, { tenant, actor: subject }, pins, 'approved'),
    })),
    serveOperation(fabric, rejectPins, async ({ pins }, { tenant, subject }) => ({
      decided: await decidePins(fabric, { tenant, actor: subject }, pins, 'rejected'),
    })),
  )
}

/** Recording an offer twice changes nothing, so it is safe in a handler that may run again. */
async function toolList(fabric: Fabric, body: Body<'TOOL_LIST'>, context: Context): Promise<Outcome<'TOOL_LIST'>> {
  const { tenant, agent, controls, policy } = context
  if (controls.contained.server?.has(body.server))
    return { decision: { verdict: 'deny', reasons: [{ code: 'frozen', message: `server ${body.server} is frozen` }] } }
  const offer = readOffer(body)
  const standing = await recordOffer(fabric, { tenant, actor: agent }, offer)
  return judgeOffer(offer, standing, policy.mode === 'observe')
}
