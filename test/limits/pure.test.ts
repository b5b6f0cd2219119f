import { LIMITS } from '@cordon/protocol'
import { expect, test } from 'vitest'
import { lower, testLimits } from './check.ts'
import { CONSENT, CONSENT_WAITS } from './consent.ts'
import { DECISIONS } from './decisions.ts'
import { GATEWAY } from './gateway.ts'
import { LIVE } from './live.ts'
import { OUTBOUND } from './outbound.ts'
import { PROXY, PROXY_WAITS } from './proxy.ts'
import { REQUESTS } from './requests.ts'
import { SANDBOX } from './sandbox.ts'
import { AGES, WAITS } from './times.ts'

test('every limit has a row in one of the tables', () => {
  const tested = [
    REQUESTS,
    DECISIONS,
    LIVE,
    OUTBOUND,
    GATEWAY,
    PROXY,
    PROXY_WAITS,
    AGES,
    WAITS,
    SANDBOX,
    CONSENT,
    CONSENT_WAITS,
  ].flatMap(Object.keys)
  expect(tested.sort()).toEqual(Object.keys(LIMITS).sort())
})

testLimits({ ...REQUESTS, ...DECISIONS, ...SANDBOX, ...CONSENT })

test.each(Object.entries(CONSENT_WAITS))('%s ends a wait', async (name, { past, wait }) => {
  lower(name, 500)
  expect(await wait()).toBe(past)
})
