import { HOOKS, OPERATIONS, parseAs, parseJson, SERVICE_NAMES, stringifyJson } from '@cordon/protocol'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { inputsFor, SCALE, SEED, spliced } from './shapes.ts'
import { ENV, POLICY, startReceiver, worldOf } from './world.ts'

const FAULTS = /"code":"(internal_error|unavailable|timeout|malformed_answer)"/
/** Success, and the refusal of a URL that is too long to reach a route. */
const OWN_TO_HTTP = [200, 431]
const BATCH = 20
const TIME = { timeout: 300_000 * SCALE }
const shown = (value) => stringifyJson(value).replace(/[\u4e00-\u9fff]{40,}/g, (long) => `<${long.length} letters>`)

function isMalformed(schema, text) {
  try {
    return !parseAs(schema, parseJson(text))
  } catch {
    return true
  }
}

describe.skipIf(!hasPostgres)('hostile input to a running fabric', () => {
  let [fabric, receiver, world, neighbour] = []
  beforeAll(async () => {
    receiver = await startReceiver()
    const env = { ...ENV, NODE_OPTIONS: '--max-old-space-size=512' }
    fabric = await startCluster({ policy: POLICY, services: [...SERVICE_NAMES], env })
    world = await worldOf(fabric, 'hostile', receiver.url)
    neighbour = await fabric.token({ tenant: 'neighbour' })
  })
  afterAll(async () => {
    await fabric?.stop()
    receiver?.stop()
  })

  /** Sent beside a hostile hook, so that the two can share a commit. */
  const honest = (hook) =>
    HOOKS[hook].service === 'policy'
      ? fabric.hook(neighbour, crypto.randomUUID(), 'PRE_TOOL', { callId: 'one', tool: 'read_ticket', args: { id: 1 } })
      : fabric.hook(neighbour, crypto.randomUUID(), 'USER_INPUT', { text: 'Hello' })

  test.each(Object.keys(HOOKS))('%s gives a recorded verdict, and fails no other tenant', TIME, async (hook) => {
    const faults = []
    for (let round = 0; round < 2 * SCALE; round++) {
      const { run, known } = await world.newRun()
      const eventId = Array.from({ length: 10 * BATCH }, (_, index) => `event-${index}`)
      const whole = inputsFor(HOOKS[hook].body, { ...known, eventId }).map(stringifyJson)
      const texts = fc.oneof({ arbitrary: whole, weight: 9 }, whole.chain(spliced))
      const send = async (text, index) => {
        const where = index % 4 === 0 ? `${run}-${index}` : run
        const [answer, other] = await Promise.all([world.hook(where, hook, text), index % 4 === 0 && honest(hook)])
        const isLetIn = answer.verdict !== 'deny' && isMalformed(HOOKS[hook].body, text.toWellFormed())
        const isLost = answer.decisionId.startsWith('unrecorded') && answer.reasons[0].code !== 'conflict'
        const isFault = isLost || FAULTS.test(stringifyJson(answer.reasons))
        if (isLetIn || isFault || (other && other.verdict !== 'allow')) faults.push(shown({ answer, other, text }))
      }
      await Promise.all(fc.sample(texts, { seed: SEED * 1000 + round, numRuns: BATCH }).map(send))
    }
    expect(faults.slice(0, 3)).toEqual([])
  })

  describe('each operation answers or refuses', () => {
    let objects
    beforeAll(async () => {
      objects = await world.newObjects()
    })
    test.each(OPERATIONS)('$name', TIME, async (operation) => {
      const inputs = inputsFor(operation.input, objects(operation))
      const faults = []
      for (const input of fc.sample(inputs, { seed: SEED, numRuns: 10 * SCALE })) {
        if ('waitMs' in input && Number(input.waitMs) > 2) input.waitMs = 1e9
        const { status, body } = await world.perform(operation, input)
        if (status >= 500 || (!OWN_TO_HTTP.includes(status) && !body.error?.code))
          faults.push(shown({ status, body, input }))
      }
      expect(faults.slice(0, 3)).toEqual([])
    })
  })

  test('the background work has kept up with all of it, and nothing has logged an error', TIME, async () => {
    const { run } = await (await worldOf(fabric, 'latecomer', receiver.url)).newRun()
    const admin = await fabric.token({ tenant: 'latecomer', role: 'admin' })
    await expect.poll(async () => stringifyJson((await fabric.api(admin, 'GET', '/v1/runs')).body)).toContain(run)
    const errors = fabric.logs().match(/^.*"level":"(error|fatal)".*$/gm) ?? []
    expect([...new Set(errors.map((line) => line.replace(/"time":"[^"]*"/, '').slice(0, 900)))].slice(0, 10)).toEqual(
      [],
    )
  })
})
