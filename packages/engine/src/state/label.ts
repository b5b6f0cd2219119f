import { CLEAN, type Flow, join } from '../flow.ts'
import type { Slice } from './slice.ts'

interface RunLabel {
  /** The join of all that may have reached the run's model. */
  flow: Flow
  /** Every source, where the flow keeps only the latest. */
  sources: Set<string>
}

export const label: Slice<RunLabel, Partial<Flow>> = {
  initial: () => ({ flow: CLEAN, sources: new Set() }),
  apply(state, change) {
    state.flow = join(state.flow, change)
    for (const source of change.sources ?? []) state.sources.add(source)
  },
  inherit: ({ flow }) => [flow],
}
