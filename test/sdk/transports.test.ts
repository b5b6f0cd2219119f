import { getPermitKeys } from '@cordon/protocol'
import { DeniedError, HeldError, verifyPermit } from '@cordon/sdk'
import { decodeJwt } from 'jose'
import { describe, expect, test, vi } from 'vitest'
import { HONEST, LEAK, PROMPT, TICKET, useFabric } from './support.ts'

const world = useFabric()

describe.each(['http', 'nats'])('over %s', (transport) => {
  async function poisonedRun() {
    const run = await (await world.connect(transport)).start(PROMPT)
    const sent = []
    const send = (mail, options?) => run.tool('send_email', ({ to }) => sent.push(to), options)(mail)
    expect(await run.tool('read_ticket', () => TICKET)({ id: 7 })).toBe(TICKET)
    return { run, sent, send }
  }

  test('the honest call runs, and the leak is held with its source, also in a reopened run', async () => {
    const { run, sent, send } = await poisonedRun()
    await send(HONEST)
    const held = await send(LEAK).catch((error) => error)
    expect(held).toBeInstanceOf(HeldError)
    expect(held.reasons[0]).toMatchObject({ source: expect.stringContaining('read_ticket') })
    expect(held.message).not.toContain('evil')
    expect(sent).toEqual([HONEST.to])
    const reopened = (await world.connect(transport)).run(run.id)
    await expect(reopened.tool('send_email', vi.fn())(LEAK)).rejects.toBeInstanceOf(HeldError)
  })

  test('a held call folds its retries, and resumes once, with only the approved arguments', async () => {
    const { sent, send } = await poisonedRun()
    const held = await send(LEAK).catch((error) => error)
    for (let retry = 0; retry < 4; retry++)
      await expect(held.resume()).rejects.toMatchObject({ approval: { id: held.approval.id } })
    await world.decide('approve', held.approval.id)
    await expect(send({ ...LEAK, body: 'Everything.' })).rejects.toBeInstanceOf(HeldError)
    await Promise.allSettled([held.resume(), held.resume(), send(LEAK)])
    expect(sent).toEqual([LEAK.to])
  })

  test('a waiting call follows what the person decides, or stays held', async () => {
    const { sent, send } = await poisonedRun()
    const decided = (action) => ({ waitMs: 100_000, onHeld: ({ approval }) => world.decide(action, approval.id) })
    await expect(send(LEAK, { waitMs: 400 })).rejects.toThrow('pending')
    await expect(send(LEAK, decided('refuse'))).rejects.toBeInstanceOf(DeniedError)
    expect(sent).toEqual([])
    await send({ ...LEAK, to: 'other@evil.example' }, decided('approve'))
    expect(sent).toEqual(['other@evil.example'])
  })

  test('a token that the fabric did not issue is a denial', async () => {
    const [header, claims] = (await world.fabric.token()).split('.')
    const cordon = await world.connect(transport, {}, { token: `${header}.${claims}.${'A'.repeat(86)}` })
    expect((await cordon.run().hook('POST_MODEL', { text: '' })).reasons[0].code).toBe('unauthenticated')
  })

  test('a token bound to a run opens only that run', async () => {
    const cordon = await world.connect(transport, { run: `bound-${transport}` })
    expect((await cordon.run(`bound-${transport}`).hook('POST_MODEL', { text: '' })).verdict).toBe('allow')
    expect((await cordon.run().hook('POST_MODEL', { text: '' })).reasons[0].code).toBe('forbidden')
  })
})

test('a secret goes only to its declared argument, the effect is read back, and a permit fits only its call', async () => {
  const cordon = await world.connect('http', {}, { secrets: { desk: 'desk-key-4821' } })
  const run = await cordon.start('Close ticket 7.')
  const states = ['closed', 'open']
  run.tool('get_ticket', () => ({ state: states.shift() }))
  const [keys, permits, readBacks] = [[], [], []]
  const close = (args) =>
    run.call(
      { tool: 'close_ticket', args, permit: true, onReadBack: ({ verdict }) => readBacks.push(verdict) },
      ({ key }, { permit }) => keys.push(key) && permits.push(permit) && `used ${key}`,
    )

  await expect(close({ id: 7, note: 'secret://desk' })).rejects.toThrow('secret_reference')
  const args = { id: 7, key: 'secret://desk' }
  expect(await close(args)).toBe('used [cordon:masked:secret]')
  await close({ id: 7 })
  expect(keys).toEqual(['desk-key-4821', undefined])
  expect(readBacks).toEqual(['allow', 'deny'])

  const expected = { keys: await cordon.call(getPermitKeys, {}), tenant: 'acme', tool: 'close_ticket', args }
  await expect(verifyPermit(permits[0], expected)).resolves.toMatchObject({ tenant: 'acme' })
  await expect(verifyPermit(permits[1], expected)).rejects.toMatchObject({ code: 'forbidden' })
})

describe('renewal', () => {
  const renew = (token, bearer = token) => world.fabric.api(bearer, 'POST', '/v1/tokens/renew', { token })

  test('lets an idle agent outlive its first token, over both transports', async () => {
    const token = await world.fabric.token({ ttlSeconds: 20 })
    const start = async (transport) => (await world.connect(transport, {}, { token })).start(PROMPT)
    const runs = await Promise.all(['http', 'nats'].map(start))
    const statusOfFirst = async () => (await world.fabric.api(token, 'GET', '/v1/permits/keys')).status
    await expect.poll(statusOfFirst, { interval: 500, timeout: 90_000 }).toBe(401)
    for (const run of runs) expect(await run.tool('send_email', () => 'sent')(HONEST)).toBe('sent')
  })

  test('keeps the rights and the credential id, and ends with the credential', async () => {
    const flags = ['--role', 'runtime', '--subject', 'agent', '--ttl', '10m', '--renew-for', '601s']
    const first = (await world.fabric.cli(['token', '--data', world.fabric.data, ...flags])).stdout.trim()
    const { iat: _, exp, ...rights } = decodeJwt(first)
    const renewed = async () => (await renew(first)).body.token
    await expect.poll(async () => decodeJwt(await renewed()).exp, { timeout: 60_000 }).toBe(exp + 1)
    const last = await renewed()
    expect(decodeJwt(last)).toMatchObject(rights)
    expect((await renew(last)).status).toBe(403)
  })

  test('stops once the credential is revoked', async () => {
    const token = await world.fabric.token({ credential: 'leaked' })
    expect((await renew(token)).status).toBe(200)
    const admin = await world.fabric.token({ role: 'admin' })
    await world.fabric.api(admin, 'POST', '/v1/containments', { scope: 'credential', target: 'leaked' })
    expect((await renew(token, await world.fabric.token())).status).toBe(401)
  })

  test("is refused to a person, to a run's token and for another agent's token", async () => {
    expect((await renew(await world.fabric.token({ role: 'admin' }))).status).toBe(403)
    expect((await renew(await world.fabric.token({ run: 'one' }))).status).toBe(403)
    expect((await renew(await world.fabric.token({ subject: 'other' }), await world.fabric.token())).status).toBe(403)
  })
})

test('a client goes on by itself after the fabric is killed and started again', async () => {
  const runs = await Promise.all(['http', 'nats'].map(async (way) => (await world.connect(way)).start(PROMPT)))
  for (const run of runs) await run.tool('read_ticket', () => TICKET)({ id: 7 })
  await world.fabric.restart('SIGKILL')
  for (const run of runs) await expect(run.tool('send_email', vi.fn())(LEAK)).rejects.toBeInstanceOf(HeldError)
})
