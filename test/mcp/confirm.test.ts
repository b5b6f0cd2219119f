import { startFabric } from '@cordon/test/fabric'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { call, Site, textOf, tool } from './support.ts'

const POLICY = `version: 1
tools:
  desk/send: { sink: SEND, args: { to: { role: destination, kind: email } } }
  desk/deploy: { sink: EXECUTE, approval: always }
`
let fabric
let site
let gateway

beforeAll(async () => {
  fabric = await startFabric({ policy: POLICY })
  site = new Site(fabric)
  await site.approve({ desk: site.scripted('desk', { tools: [tool('send'), tool('deploy')] }) })
  gateway = await site.http()
})
afterAll(async () => {
  await site.close()
  await fabric.stop()
})

async function clientWho(era, answers, elicitation = { form: {} }) {
  const token = await site.token('runtime', { run: crypto.randomUUID() })
  const client = await gateway.client(token, { era, capabilities: { elicitation } })
  const asked = []
  client.setRequestHandler('elicitation/create', ({ params }) => asked.push(params.message) && answers.shift())
  return { client, asked }
}

describe.each(['legacy', 'modern'])('a %s client', (era) => {
  const to = (name) => ({ to: `${name}.${era}@other.example` })

  test('shows the card, and runs the call once for each yes', async () => {
    const { client, asked } = await clientWho(era, [
      { action: 'cancel' },
      { action: 'accept', content: { approve: true } },
      { action: 'decline' },
    ])
    expect(textOf(await call(client, 'send', to('yes')))).toContain('pending')
    expect(site.heard('desk')).not.toContain(to('yes').to)
    expect((await call(client, 'send', to('yes'))).isError).toBeFalsy()
    expect(asked[1]).toContain(`- to: \`${to('yes').to}\``)
    expect(textOf(await call(client, 'send', to('yes')))).toContain('[declined]')
    expect(site.heard('desk').split(to('yes').to)).toHaveLength(2)
  })

  test('is not asked again after a no, nor about what needs an approver', async () => {
    const { client, asked } = await clientWho(era, [{ action: 'accept', content: { approve: false } }])
    expect(textOf(await call(client, 'deploy'))).toContain('/console/approvals/')
    for (const name of ['no', 'no-again']) expect(textOf(await call(client, 'send', to(name)))).toContain('[declined]')
    expect(asked).toHaveLength(1)
    expect(site.heard('desk')).not.toContain(to('no').to)
  })
})

test('a client that cannot show a form gets the hold', async () => {
  const { client, asked } = await clientWho('legacy', [], { url: {} })
  expect(textOf(await call(client, 'send', { to: 'kim@other.example' }))).toContain('approval by a person is pending')
  expect(asked).toEqual([])
})
