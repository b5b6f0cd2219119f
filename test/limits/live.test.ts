import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { lower, testLimits } from './check.ts'
import { GATEWAY } from './gateway.ts'
import { LIVE, liveFabric, stopLiveFabric } from './live.ts'
import { OUTBOUND } from './outbound.ts'
import { PROXY, PROXY_WAITS } from './proxy.ts'
import { AGES, WAITS } from './times.ts'

// This fabric runs from source, but a worker thread can load only what has been built.
vi.mock('piscina', async (original) => {
  const { Piscina } = await original()
  return {
    Piscina: class extends Piscina {
      constructor(options) {
        super({ ...options, filename: `${process.cwd()}/dist/step-worker.js` })
      }
    },
  }
})

beforeAll(async () => void (await liveFabric()))
afterAll(stopLiveFabric)

testLimits({ ...LIVE, ...OUTBOUND, ...GATEWAY })
testLimits(AGES)
testLimits(PROXY)

test.each(Object.entries({ ...WAITS, ...PROXY_WAITS }))('%s ends a wait', async (name, { past, wait }) => {
  lower(name, 500)
  expect(`${await wait()}`).toContain(past)
})
