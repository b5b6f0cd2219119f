import { messagesNeeded, reading } from '@cordon/engine'
import { readEntry } from '@cordon/ledger'
import { parseEntryId } from '@cordon/protocol'
import type { Fabric, HookHandler } from '@cordon/runtime'

/** A run's state holds no text, so the user's messages are read from their evidence. */
export function readingHandler({ db }: Fabric): HookHandler<'READING'> {
  return async (state, body, context) => {
    const { tenant } = context
    const messages = new Map<string, object>()
    await db.tenant(tenant, async (tx) => {
      for (const id of messagesNeeded(state)) {
        const { run, seq } = parseEntryId(id)
        const evidence = (await readEntry(tx, { tenant, run }, seq))?.evidence
        if (evidence) messages.set(id, evidence)
      }
    })
    return reading(state, body, context, messages)
  }
}
