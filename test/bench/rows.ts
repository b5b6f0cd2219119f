import type { Figure } from './measure.ts'

/** One line of the report: a figure, alone or as a ratio to another from the same run. */
export interface Row {
  measure: string
  unit: string
  figure: Figure
  against?: { name: string; figure: Figure }
  /** Bounds the ratio if there is something to compare against, and else the figure. */
  target?: { atLeast: number } | { atMost: number }
}

/** One part of the benchmark. */
export type Section = () => AsyncGenerator<Row>

function ratioOf({ figure, against }: Row): number {
  return figure.median / (against?.figure.median ?? 1)
}

export function holds(row: Row): boolean {
  const { target } = row
  return !target || ('atLeast' in target ? ratioOf(row) >= target.atLeast : ratioOf(row) <= target.atMost)
}

const number = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format

function spread({ median, low, high }: Figure, unit: string): string {
  return `${number(median)} ${unit}${low === high ? '' : ` (${number(low)}–${number(high)})`}`
}

export const HEADER = '| Measure | Cordon | Against | Ratio | Target |\n|---|---|---|---|---|'

export function formatRow(row: Row): string {
  const { measure, unit, figure, against, target } = row
  const bound = target && ('atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${number(target.atMost)}`)
  const cells = [
    measure,
    spread(figure, unit),
    against ? `${against.name}: ${spread(against.figure, unit)}` : '',
    against ? `${number(ratioOf(row))}×` : '',
    bound ? `${bound}, ${holds(row) ? 'met' : 'MISSED'}` : '',
  ]
  return `| ${cells.join(' | ')} |`
}
