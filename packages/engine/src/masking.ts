import type { Hook } from '@cordon/protocol'
import type { RunState } from './state/index.ts'
import type { Context, Outcome } from './step.ts'

export function maskOutcome<H extends Hook, O extends Outcome<H>>(outcome: O, _state: RunState, _context: Context): O {
  return outcome
}
