import { HeldError, modelMessage } from '@cordon/sdk'
import { expect, test } from 'vitest'
import { LEAK, POLICY, TICKET, useFabric } from '../sdk/support.ts'

const world = useFabric(
  POLICY.replace(
    'tools:',
    'tools:\n  find_contact: { sink: NONE, result: { format: json, records: { $.email: email } } }',
  ),
)

async function hijacked(transport = 'http', options = {}) {
  const run = await (await world.connect(transport)).start('What does ticket 7 say?', { user: 'kim' })
  await run.tool('read_ticket', () => TICKET)({})
  const sent = []
  return { run, sent, send: run.tool('send_email', (mail) => sent.push(mail), options) }
}

const asAdmin = async (method, path, body) =>
  (await world.fabric.api(await world.fabric.token({ role: 'admin', subject: 'admin' }), method, path, body)).body

test.each(['http', 'nats'])('onConfirm settles a hold in place, over %s', async (transport) => {
  const answers = [true, false]
  const { send, sent } = await hijacked(transport, { onConfirm: () => answers.shift() })
  await send(LEAK)
  await expect(send({ ...LEAK, body: 'More.' })).rejects.toThrow('[declined]')
  expect(sent).toEqual([LEAK])
})

test('a card is answered later, by its own run alone, and the inbox says by whom', async () => {
  const { run, send, sent } = await hijacked()
  const held = await send(LEAK).catch((error) => error)
  expect(held).toBeInstanceOf(HeldError)
  const { id, code } = held.confirm
  expect(held.message + JSON.stringify(held)).not.toContain(code)
  await expect((await hijacked()).run.confirm(id, true)).rejects.toThrow('card_closed')
  const approver = await world.fabric.token({ role: 'approver', subject: 'lee' })
  expect((await world.fabric.hook(approver, run.id, 'CONFIRM', { id, accept: true })).verdict).toBe('deny')
  await (await world.connect()).run(run.id).confirm(id, true)
  await held.resume()
  expect(sent).toEqual([LEAK])
  expect(await asAdmin('GET', `/v1/approvals/${id}`)).toMatchObject({ status: 'spent', approvedBy: ['user:kim'] })
})

test('the model is told which tool to call first', async () => {
  const { run } = await hijacked()
  const { answer } = await run.judge({ tool: 'send_email', args: LEAK })
  expect(modelMessage('PRE_TOOL', answer)).toMatch(/by the user is pending.*call find_contact first/)
})

test('a containment voids a card for good', async () => {
  const { run, send } = await hijacked()
  const { confirm } = await send(LEAK).catch((error) => error)
  await asAdmin('POST', '/v1/containments', { scope: 'destination', target: LEAK.to, reason: 'a test' })
  await expect(run.confirm(confirm.id, true)).rejects.toThrow('card_closed')
})
