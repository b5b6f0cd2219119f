import { forgedEnvelope, messageReceive, messageSend, type RunState } from '@cordon/engine'
import type { Fabric, HookHandler } from '@cordon/runtime'
import { openEnvelope, sealWith } from './envelope.ts'

type Parts = Pick<Fabric, 'keys'> & { runs: Pick<Fabric['runs'], 'read'> }

export function sendHandler({ keys }: Parts): HookHandler<'A2A_SEND'> {
  const seal = sealWith(keys)
  return (state, body, context) => messageSend(state, body, context, seal)
}

export function receiveHandler({ keys, runs }: Parts): HookHandler<'A2A_RECEIVE'> {
  return async (state, body, context) => {
    let keyVersion: number | undefined
    const arrival = await openEnvelope(keys, body.envelope, context, async (run): Promise<RunState> => {
      const sender = await runs.read({ tenant: context.tenant, run })
      keyVersion = sender.keyVersion
      return sender.state
    })
    if ('code' in arrival) return forgedEnvelope(arrival)
    const outcome = messageReceive(state, body, arrival, context)
    return outcome.reply?.parent === undefined ? outcome : { ...outcome, keyVersion }
  }
}
