import { CLEAN, type Flow, join } from '../flow.ts'
import type { Slice } from './slice.ts'

/** The join of all that may have reached the run's model. */
export const label: Slice<{ flow: Flow }, Partial<Flow>> = {
  initial: () => ({ flow: CLEAN }),
  apply(state, change) {
    state.flow = join(state.flow, change)
  },
  inherit: ({ flow }) => [flow],
}
