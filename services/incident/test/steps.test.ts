import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stepStarts } from '../src/metrics/steps.ts'

const HOUR_MS = 3_600_000
const hoursOf = (starts) => starts.slice(1).map((at, place) => (at - starts[place]) / HOUR_MS)

test('a day on which the clocks change has 23 or 25 hours, and an hour always has one', () => {
  const [spring, autumn] = [Date.parse('2026-03-29T12:00Z'), Date.parse('2026-10-25T12:00Z')]
  expect(hoursOf(stepStarts('30d', spring + 48 * HOUR_MS, 'Europe/Paris')).slice(-3)).toEqual([24, 23, 24])
  expect(hoursOf(stepStarts('30d', autumn + 48 * HOUR_MS, 'Europe/Paris')).slice(-3)).toEqual([24, 25, 24])
  expect(new Set(hoursOf(stepStarts('24h', autumn, 'Europe/Paris')))).toEqual(new Set([1]))
})

test('in any zone, the steps of a month are its last thirty days, each from its start', () => {
  const moments = fc.integer({ min: Date.parse('2025-01-01'), max: Date.parse('2028-01-01') })
  const holds = fc.property(fc.constantFrom(...Intl.supportedValuesOf('timeZone')), moments, (timeZone, now) => {
    const { format } = new Intl.DateTimeFormat('sv', { timeZone })
    const starts = stepStarts('30d', now, timeZone)
    expect([new Set(starts.map(format)).size, format(starts.at(-1))]).toEqual([30, format(now)])
    for (const at of starts) expect(format(at - 1)).not.toBe(format(at))
  })
  fc.assert(holds, { seed: 1, numRuns: 25 })
})
