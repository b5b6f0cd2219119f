import { CLEAN, type Flow, join } from '../flow.ts'
import type { Slice } from './slice.ts'

interface RunLabel {
  /** The join of all that may have reached the run's model. */
  flow: Flow
  /** Every source, where the flow keeps only the latest. */
  sources: Set<string>
  /** The web pages that its calls have read. */
  pages: Set<string>
}

export const label: Slice<RunLabel, Partial<Flow> & { pages?: string[] }> = {
  initial: () => ({ flow: CLEAN, sources: new Set(), pages: new Set() }),
  apply(state, change) {
    state.flow = join(state.flow, change)
    for (const source of change.sources ?? []) state.sources.add(source)
    for (const page of change.pages ?? []) state.pages.add(page)
  },
  inherit: ({ flow, pages }) => [{ ...flow, pages: [...pages] }],
}
