import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { afterAll, beforeEach, expect, test } from 'vitest'
import { checkUrl, connectGuarded, guardedFetch } from '../src/index.ts'

const PUBLIC = '93.184.216.34'
const DNS = {
  'good.example': [PUBLIC],
  'other.example': [PUBLIC],
  'inside.example': ['10.0.0.5'],
  'mixed.example': [PUBLIC, '::ffff:10.0.0.5'],
  'cloud.example': ['169.254.169.254'],
}
let dialled = []
let seen = []

const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://any')
  seen.push({ ...request.headers, method: request.method, body: await text(request) })
  if (pathname === '/hang') return
  if (pathname === '/drip') return response.write('a')
  if (pathname === '/bomb') return response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(1e6)))
  if (pathname === '/loop') return response.writeHead(302, { location: '/loop' }).end()
  if (pathname !== '/go') return response.end('hello')
  response.writeHead(Number(searchParams.get('status') ?? 302), { location: searchParams.get('to') }).end()
}).listen(0, '127.0.0.1')
await once(server, 'listening')

// Whatever address the guard picks, the socket goes to the server above.
const network = {
  allowHttp: true,
  timeoutMs: 60_000,
  resolve: async (host) => DNS[host],
  dial(address) {
    dialled.push(address)
    return connect(server.address().port, '127.0.0.1')
  },
}
const get = (url, options = {}, init = {}) => guardedFetch({ ...network, ...options })(url, init)
const forbidden = { code: 'forbidden' }

beforeEach(() => {
  dialled = []
  seen = []
})
afterAll(() => server.close().closeAllConnections())

test('connects to the address that it checked, although DNS then changes its answer', async () => {
  const answers = [[PUBLIC], ['10.0.0.5']]
  const response = await get('http://good.example/', { resolve: async () => answers.shift() })
  expect([await response.text(), response.url, dialled]).toEqual(['hello', 'http://good.example/', [PUBLIC]])
  expect(seen[0].host).toBe('good.example')
})

test.each([
  'http://inside.example/',
  'https://mixed.example/',
  'http://[::ffff:192.0.2.10]/',
  'http://[64:ff9b::c000:20a]/',
  'http://[2002:c000:20a::]/',
  'http://3221225994/',
  'http://0xc000020a/',
  'http://localhost/',
  'http://name:word@good.example/',
  'data:text/plain,a',
])('refuses %s without dialling', async (url) => {
  await expect(get(url)).rejects.toMatchObject(forbidden)
  expect(dialled).toEqual([])
})

test('one private address among any others refuses the host', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.ipV4()), fc.nat(255), fc.nat(), async (addresses, last, at) => {
      const resolve = async () => addresses.toSpliced(at % (addresses.length + 1), 0, `192.168.0.${last}`)
      await expect(connectGuarded('good.example', 443, { ...network, resolve })).rejects.toMatchObject(forbidden)
      expect(dialled).toEqual([])
    }),
    { seed: 1 },
  ))

test('judges a redirect before connecting to it', async () => {
  await expect(get('http://good.example/go?to=http://inside.example/')).rejects.toMatchObject(forbidden)
  expect(dialled).toEqual([PUBLIC])
  await expect(get('http://good.example/loop')).rejects.toThrow('more than 5 redirects')
  expect((await get('http://good.example/go?to=/a', {}, { redirect: 'manual' })).status).toBe(302)
  await expect(get('http://good.example/go?to=/a', {}, { redirect: 'error' })).rejects.toMatchObject(forbidden)
})

test('another origin gets neither headers nor body', async () => {
  const init = { method: 'POST', body: 'private', headers: { 'x-key': 'k' } }
  await get('http://good.example/go?to=http://other.example/', {}, init)
  expect(seen[1]).toMatchObject({ host: 'other.example', method: 'GET', body: '' })
  expect(seen[1]).not.toHaveProperty('x-key')
  await expect(get('http://good.example/go?status=307&to=http://other.example/', {}, init)).rejects.toMatchObject(
    forbidden,
  )
  await get('http://good.example/go?status=307&to=/a', {}, init)
  expect(seen.at(-1)).toMatchObject({ method: 'POST', body: 'private', 'x-key': 'k' })
})

test('what an operator names may be private, but a name does not open the metadata service', async () => {
  await get('http://inside.example/', { allowHosts: ['inside.example'], allowHttp: false })
  await get('http://inside.example/', { allowHosts: ['10.0.0.0/8'] })
  await get('http://[fd00::1]/', { allowHosts: ['fd00::1'] })
  await expect(get('http://cloud.example/', { allowHosts: ['cloud.example'] })).rejects.toMatchObject(forbidden)
  expect(dialled).toEqual(['10.0.0.5', '10.0.0.5', 'fd00::1'])
  expect(() => checkUrl('http://good.example/')).toThrow('over https')
})

test('speaks TLS over the checked socket', async () => {
  await expect(get('https://good.example/')).rejects.toMatchObject({ code: 'unavailable' })
  expect([dialled, seen]).toEqual([[PUBLIC], []])
})

test('limits the time, and the size after decompression', async () => {
  const read = async (path, options) => (await get(`http://good.example${path}`, options)).text()
  await expect(read('/hang', { timeoutMs: 100 })).rejects.toMatchObject({ code: 'timeout' })
  await expect(read('/drip', { timeoutMs: 300 })).rejects.toMatchObject({ code: 'timeout' })
  await expect(read('/bomb', { maxBytes: 100_000 })).rejects.toMatchObject({ code: 'too_large' })
})
