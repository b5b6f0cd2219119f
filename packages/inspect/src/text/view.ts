import type { Range } from '../span.ts'

/** A text with one layer of encoding taken off. */
export interface View {
  text: string
  /** The range of the encoded text that a range of this one came from. */
  locate(range: Range): Range
}
