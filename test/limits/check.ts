import { LIMITS, toCordonError } from '@cordon/protocol'
import { expect, onTestFinished, test } from 'vitest'

/**
 * How one limit is tested. `at` brings something of a size and says what came of it: `OK`, or `past` if it is over the
 * limit. `usual` is a size that users often bring, or `FIXED` for what does not grow with the job, such as an id.
 */
export interface Row {
  usual: number
  past: string
  at: (size: number) => unknown
  /** The limit is lowered to this for the test, because reaching the real one would take minutes. */
  lowered?: number
}

export const FIXED = 0
export const OK = 'ok'
export const list = (length, item) => Array.from({ length }, (_, index) => item(index))
export const padded = (start, length, end = '') => start.padEnd(length - end.length, 'a') + end

/** `OK`, or the code of what `work` throws. */
export async function outcomeOf(work) {
  try {
    await work()
    return OK
  } catch (error) {
    return toCordonError(error).code
  }
}

/** `OK` for a plain `allow`, or else the first reason. */
export const verdictOf = ({ verdict, reasons }) => (verdict === 'allow' ? OK : reasons[0].code)

/** Changes a limit for the code that runs in this process, until the test ends. */
export function lower(name, value) {
  const real = LIMITS[name]
  Object.assign(LIMITS, { [name]: value })
  onTestFinished(() => void Object.assign(LIMITS, { [name]: real }))
}

export function testLimits(rows: Record<string, Row>) {
  for (const [name, { usual, past, at, lowered }] of Object.entries(rows)) {
    test(`${name} lets in all up to the limit, and then gives ${past}`, async () => {
      if (usual !== FIXED) expect(await at(10 * usual)).toBe(OK)
      if (lowered) lower(name, lowered)
      const limit = LIMITS[name]
      expect([await at(limit - 1), await at(limit), await at(limit + 1)]).toEqual([OK, OK, past])
    })
  }
}
