import { once } from 'node:events'
import { createServer } from 'node:http'
import { BUILT_IN_SOURCE } from '@cordon/engine'
import { EVENT_STREAM, eventApiPrefix } from '@cordon/protocol'
import { issueToken, loadSettings } from '@cordon/runtime'
import { connect } from '@cordon/sdk'
import { clientOf } from '@cordon/test/client'
import { tempFolder } from '@cordon/test/processes'
import { jetstreamManager } from '@nats-io/jetstream'
import { decodeJwt } from 'jose'
import { onTestFinished, vi } from 'vitest'
import { startWholeFabric } from '../../packages/cli/src/fabric/whole.ts'
import { FIXED, list, OK } from './check.ts'

const CANARY = 'canary-51f0c2'
const POLICY = `
version: 1
use: [egress]
known: [acme.example]
canaries: [${CANARY}]
tools:
${['hang', 'echo', 'ask', 'resources:subscribe'].map((name) => `  "desk/${name}": { sink: NONE }`).join('\n')}
  save: { sink: WRITE, args: { text: { role: content } }, result: { trust: RECORD } }
`
let started: ReturnType<typeof startWholeFabric> | undefined

/** A fabric in this process, so that it sees a limit that a test has lowered. */
export function liveFabric() {
  const given = { port: 0, logLevel: 'error', webhookHosts: '127.0.0.1' }
  started ??= startWholeFabric(
    loadSettings({ ...given, data: tempFolder() }, { CORDON_NATS_SERVER: process.env.CORDON_NATS_SERVER }),
    { ...BUILT_IN_SOURCE, files: { 'cordon.yaml': POLICY } },
  )
  return started
}

export async function stopLiveFabric() {
  await (await started)?.stop()
}

/** A new tenant, with an agent that has begun a run. */
export async function newTenant() {
  const { fabric, http, nats } = await liveFabric()
  const [tenant, client] = [crypto.randomUUID(), clientOf({ http, nats, data: '', env: {} })]
  const token = (role) => issueToken(fabric.keys, { tenant, role, subject: role })
  const [runtime, admin] = [await token('runtime'), await token('admin')]
  const cordon = connect({ url: http, token: runtime, deadlineMs: 100_000 })
  onTestFinished(() => cordon.close())
  const hook = (name, body) => client.hook(runtime, 'run', name, body)
  const api = async (method, path, body) => (await client.api(admin, method, path, body)).body
  const save = (text, more) => hook('PRE_TOOL', { callId: crypto.randomUUID(), tool: 'save', args: { text }, ...more })
  await hook('USER_INPUT', { text: 'Save these' })
  return { tenant, client, token, cordon, hook, api, save }
}

/** A loopback server that lasts as long as the test. */
export async function serve(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return server.address().port
}

async function lastOf(count, work) {
  for (let index = 1; index < count; index++) await work(index)
  return work(0)
}

/** The limits that only a running fabric shows. */
export const LIVE = {
  tenantConsumers: {
    usual: 2,
    lowered: 3,
    past: 'overloaded',
    async at(count) {
      const { tenant, client, token } = await newTenant()
      const nats = await client.connect(await token('analyst'))
      onTestFinished(() => nats.close())
      const { consumers } = await jetstreamManager(nats, { apiPrefix: eventApiPrefix(tenant), timeout: 60_000 })
      const config = { ack_policy: 'explicit', filter_subject: `cordon.event.${tenant}.decision` }
      return lastOf(count, (index) => consumers.add(EVENT_STREAM, { ...config, durable_name: `c${index}` })).then(
        () => OK,
        ({ message }) => (/at most \d+ consumers/.test(message) ? 'overloaded' : message),
      )
    },
  },
  webhooks: {
    usual: 2,
    past: 'conflict',
    async at(count) {
      const { api } = await newTenant()
      const webhook = { url: `http://127.0.0.1:${await serve((_, response) => response.end())}` }
      return (await lastOf(count, () => api('POST', '/v1/webhooks', webhook))).error?.code ?? OK
    },
  },
  tenantPins: {
    usual: 50,
    lowered: 10,
    past: 'too_large',
    async at(count) {
      const tools = list(count - 2, (index) => ({ name: `t${index}`, inputSchema: {} }))
      const { api } = await newTenant()
      return (
        (await api('POST', '/v1/pins/offer', { server: 'desk', launch: {}, identity: {}, tools })).error?.code ?? OK
      )
    },
  },
  indexedLength: {
    usual: 20_000,
    past: 'a partial search',
    async at(length) {
      const { api, hook } = await newTenant()
      await hook('USER_INPUT', { text: `${' '.repeat(length - 'needle'.length)}needle` })
      const { items, partial } = await api('POST', '/v1/search', { text: 'needle' })
      return partial ? 'a partial search' : items.length === 1 ? OK : 'a miss'
    },
  },
  listedEffects: {
    usual: 10,
    lowered: 3,
    past: 'an incomplete receipt',
    async at(count) {
      const { save, hook } = await newTenant()
      await Promise.all(list(count, (index) => save(`note ${index}`)))
      const { complete, effects } = decodeJwt((await hook('TASK_COMPLETED', {})).receipt)
      return complete && effects.length === count ? OK : 'an incomplete receipt'
    },
  },
  incidentSignals: {
    usual: FIXED,
    lowered: 3,
    past: 'no further signal',
    async at(count) {
      const { save, api } = await newTenant()
      await api('PUT', '/v1/detections/canary_at_sink', { contain: 'none' })
      for (let index = 0; index < count; index++) await save(`${CANARY} ${index}`)
      await vi.waitUntil(async () => (await api('GET', '/v1/runs/run')).denied === count, 100_000)
      const find = async () =>
        (await api('GET', '/v1/incidents')).items.find((one) => one.detection === 'canary_at_sink')
      return (await vi.waitUntil(find, 100_000)).signals === count ? OK : 'no further signal'
    },
  },
}
