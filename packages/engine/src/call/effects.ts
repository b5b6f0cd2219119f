import { joinRun } from '../labels.ts'
import type { RunState } from '../state/index.ts'
import type { Context, Effects } from '../step.ts'
import type { Call } from './call.ts'

/** What the run must remember of a call that goes ahead. */
export function releaseCall({ body, reads }: Call, _state: RunState, _context: Context): Effects {
  const record = { tool: body.tool, source: reads.source, status: 'allowed' } as const
  return { changes: [{ ...joinRun(reads.flow), calls: [body.callId, record] }] }
}

/** Remembers a held call, so that its result gets its contract's label if the host runs it all the same. */
export function holdCall({ body, reads }: Call, state: RunState): Effects {
  if ((state.calls.get(body.callId)?.status ?? 'held') !== 'held') return {}
  return { changes: [{ calls: [body.callId, { tool: body.tool, source: reads.source, status: 'held' }] }] }
}
