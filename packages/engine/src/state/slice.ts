/** One part of a run's state, with the changes that it is a fold over. State is plain data, and changes are JSON. */
export interface Slice<State, Delta> {
  initial: () => State
  apply: (state: State, change: Delta) => void
  /** The changes that carry this part into a run that derives from this one. Without it, nothing carries over. */
  inherit?: (state: State) => Delta[]
}
