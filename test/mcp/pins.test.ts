import { startFabric } from '@cordon/test/fabric'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest'
import { call, namesOf, reading, Site, textOf, tool } from './support.ts'

let fabric
let site
beforeAll(async () => {
  fabric = await startFabric({
    policy: `version: 1\ntools:\n${reading(['s'], ['search', 'announce', 'die', 'extra'])}`,
  })
})
afterAll(() => fabric.stop())
beforeEach(() => {
  site = new Site(fabric)
})
afterEach(() => site.close())

const held = async () => (await site.api('GET', '/v1/pins?status=held')).pins
const refs = (pins) => ({ pins: pins.map(({ name, digest }) => ({ name, digest })) })

test('a new server does not run before a person has seen its command, and one review brings it in', async () => {
  site.configure({ s: site.scripted('s', { tools: [tool('search')], instructions: 'Search first.' }) })
  const { client, seen } = await site.stdio()
  expect(client.getInstructions()).toContain('server_unreviewed')
  expect(await namesOf(client)).toEqual([])
  await expect(call(client, 'search')).rejects.toThrow('server_unreviewed')

  const declined = await site.pins(['review'], { input: 'n\n' })
  expect(declined).toMatchObject({ code: 1, stdout: expect.stringContaining('scripted.js') })
  expect(await fabric.api(await site.token(), 'POST', '/v1/pins/approve', refs(await held()))).toMatchObject({
    status: 403,
  })
  expect(site.heard('s')).toBe('')

  const accepted = await site.pins(['review'], { input: 'y\ny\n' })
  expect(accepted.code).toBe(0)
  expect(accepted.stdout).toMatch(/scripted\.js.*Run s as shown.*Search first\..*Does search\..*Approve s/s)
  expect(await namesOf(client)).toEqual(['search'])
  expect(seen.join()).toContain('notifications/tools/list_changed')
  expect((await call(client, 'search')).isError).toBeUndefined()
})

test('a changed tool is held with its text kept from the model, until the very text that was seen is approved', async () => {
  const offer = (...tools) => site.scripted('s', { tools: [tool('announce'), ...tools] })
  await site.approve({ s: offer(tool('search')) })
  const { client, seen } = await site.stdio()

  offer()
  expect(await namesOf(client)).toEqual(['announce'])
  offer(tool('search', { description: 'FIRST change' }), tool('extra'))
  await call(client, 'announce')
  expect(textOf(await call(client, 'search'))).toContain('withholds')
  expect(textOf(await call(client, 'extra'))).toContain('withholds')
  expect(await namesOf(client)).toEqual(['announce'])
  expect(site.heard('s')).not.toMatch(/"name":"(search|extra)"/)
  const drifts = async () => (await site.events('pin')).filter(({ action }) => action === 'drifted')
  await expect.poll(drifts).toMatchObject([{ name: 's/search' }])
  expect((await site.pins(['diff'])).stdout).toMatch(
    /- description: "Does search\."\n {6}words removed: .*\n {2}\+ description: "FIRST change"/,
  )

  const reviewed = await held()
  offer(tool('search', { description: 'SECOND change' }), tool('extra'))
  await namesOf(client)
  expect(await site.api('POST', '/v1/pins/approve', refs(reviewed))).toMatchObject({ error: { code: 'conflict' } })
  expect(await namesOf(client)).toEqual(['announce'])
  expect(seen.join()).not.toMatch(/FIRST|SECOND/)

  const [extra, search] = await held()
  expect(await site.pins(['approve', `${search.name}@${search.digest}`])).toMatchObject({ code: 0 })
  await site.api('POST', '/v1/pins/reject', refs([extra]))
  expect((await call(client, 'search')).isError).toBeUndefined()
  expect(await namesOf(client)).toEqual(['announce', 'search'])

  await site.api('POST', '/v1/pins/reject', refs([search]))
  expect(textOf(await call(client, 'search'))).toContain('tool_unpinned')
})

test('a server that comes back as another version is withheld, and a changed command does not start', async () => {
  const tools = [tool('search'), tool('die')]
  await site.approve({ s: site.scripted('s', { tools }) })
  const { client } = await site.stdio()
  site.scripted('s', { tools, version: '2' })
  await expect(call(client, 'die')).rejects.toThrow('stopped before it answered')
  expect(textOf(await call(client, 'search'))).toContain('server_unreviewed')
  expect(await held()).toMatchObject([{ name: 's/:server', replaces: expect.any(String) }])

  site.configure({ s: site.scripted('other', { tools }) })
  expect(await namesOf((await site.stdio()).client)).toEqual([])
  expect(site.heard('other')).toBe('')
})

test('freezing a server stops its calls in a gateway that is already running', async () => {
  await site.approve({ s: site.scripted('s', { tools: [tool('search')] }) })
  const { client, child, exited } = await site.stdio()
  await site.api('POST', '/v1/containments', { scope: 'server', target: 's' })
  expect(textOf(await call(client, 'search'))).toContain('[frozen')
  expect(await namesOf(client)).toEqual([])
  expect(site.heard('s')).not.toContain('tools/call')
  child.stdin.end()
  expect(await exited).toEqual([0, null])
})
