import type { Spend } from '@cordon/protocol'

/** Amounts are kept by slice of the window. One counts until its whole slice has left the window, never less long. */
const SLICES = 60
const FOR_EVER = Number.MAX_SAFE_INTEGER

/** A spend as `take_spends` reads it. Amounts go as text, which Postgres adds without rounding. */
export function spendRow({ key, amount, limit, windowMs = 0 }: Spend, now: number): object {
  const slice = Math.ceil(windowMs / SLICES)
  const until = slice > 0 ? Math.ceil(now / slice) * slice : FOR_EVER
  return { key, amount: String(amount), cap: String(limit), until, since: Math.floor(now - windowMs) }
}
