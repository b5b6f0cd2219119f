import { afterAll, beforeAll, expect, test } from 'vitest'
import { lower, testLimits } from './check.ts'
import { GATEWAY } from './gateway.ts'
import { LIVE, liveFabric, stopLiveFabric } from './live.ts'
import { OUTBOUND } from './outbound.ts'
import { AGES, WAITS } from './times.ts'

beforeAll(async () => void (await liveFabric()))
afterAll(stopLiveFabric)

testLimits({ ...LIVE, ...OUTBOUND, ...GATEWAY })
testLimits(AGES)

test.each(Object.entries(WAITS))('%s ends a wait', async (name, { past, wait }) => {
  lower(name, 500)
  expect(`${await wait()}`).toContain(past)
})
