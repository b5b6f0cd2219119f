import { confirm, voidKey } from '@cordon/engine'
import type { Fabric, HookHandler } from '@cordon/runtime'
import { findRow, isVoid } from './inbox.ts'
import { mirror } from './mirror.ts'

/** Records a user's answer in the run's log and in the inbox, unless a containment has voided the card. */
export function confirmHandler(fabric: Fabric): HookHandler<'CONFIRM'> {
  return async (state, body, context) => {
    const { tenant, credential } = context
    const outcome = confirm(state, body, context)
    const { notes } = outcome
    if (!notes) return outcome
    for (const { type, data } of notes) {
      if (type !== 'approval' || !isVoid(await findRow(fabric.db, tenant, data.id))) continue
      return confirm(state, body, { ...context, exhausted: new Set([voidKey(data.id)]) })
    }
    const user = body.user ?? state.run.user
    const subject = user === undefined ? 'user' : `user:${fabric.db.vault.aliases(tenant).person(user)}`
    return { ...outcome, writes: (tx) => mirror(tx, notes, { tenant, subject, credential }) }
  }
}
