import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { SERVICE_NAMES } from '@cordon/protocol'
import { NEEDS, purposesOf } from '@cordon/runtime'
import { connect } from '@cordon/sdk'
import { clientOf } from '@cordon/test/client'
import { startNats } from '@cordon/test/cluster'
import { queryAs, startPostgres } from '@cordon/test/postgres'
import { runCli, tempFolder } from '@cordon/test/processes'
import { decodeProtectedHeader } from 'jose'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { parse, parseAllDocuments } from 'yaml'
import { buildImage } from './image.ts'
import { startKubelet } from './kubelet.ts'
import { hasKubernetes, helm, ISSUER, startKubernetes } from './kubernetes.ts'
import { expectProxyToServe, startModel } from './model.ts'
import { POLICY, tour } from './tour.ts'

const SLOW = 600_000
vi.setConfig({ testTimeout: SLOW })

const CHART = 'infra/helm'
const EXAMPLE = ['--values', `${CHART}/values.example.yaml`]
const RESTRICTED = Object.fromEntries(
  ['enforce', 'warn'].map((mode) => [`pod-security.kubernetes.io/${mode}`, 'restricted']),
)
const valuesFile = (values) => ['--values', join(tempFolder({ 'values.json': JSON.stringify(values) }), 'values.json')]

async function render(values = {}) {
  const { stdout, stderr } = await helm(['template', 'cordon', CHART, ...EXAMPLE, ...valuesFile(values)])
  expect(stderr).toBe('')
  const objects = parseAllDocuments(stdout).map((document) => document.toJS())
  return (kind, name) => objects.find((one) => one?.kind === kind && one.metadata.name === `cordon-${name}`)
}

test('the chart has every service', () => {
  expect(Object.keys(parse(readFileSync(`${CHART}/values.yaml`, 'utf8')).services)).toEqual(SERVICE_NAMES)
})

describe.runIf(hasKubernetes)('rendered', () => {
  test('it passes the linter, and a value that is missing or misspelt is named', async () => {
    expect((await helm(['lint', '--strict', CHART, ...EXAMPLE])).code).toBe(0)
    const fault = async (...args) => (await helm(['template', CHART, ...args])).stderr
    expect(await fault('--set', 'image.repository=x')).toContain('set nats.url')
    expect(await fault(...EXAMPLE, '--set', 'services.api.replica=3')).toContain('replica')
    expect(await fault(...EXAMPLE, '--set', 'workloadIdentity.cluster.issuer=')).toContain('cluster.issuer')
    expect(await fault(...EXAMPLE, '--set', 'proxy.replicas=2')).toContain('ReadWriteMany')
  })

  test('each service mounts its own Secret alone, and reaches and admits only what it needs', async () => {
    const find = await render({ services: { incident: { internet: false } } })
    const portsOf = (rules) => [...new Set(rules.flatMap(({ ports }) => ports.map(({ port }) => port)))]
    for (const name of SERVICE_NAMES) {
      const { volumes } = find('Deployment', name).spec.template.spec
      expect(volumes.flatMap(({ secret }) => secret?.secretName ?? [])).toEqual([`cordon-${name}`])
      const { ingress, egress } = find('NetworkPolicy', name).spec
      expect(portsOf(ingress), name).toEqual(name === 'api' ? [9464, 7420] : [9464])
      expect(portsOf(egress), name).toEqual([53, 5432, 4222, ...(name === 'api' ? [443, 6443, 8443] : [])])
    }
    expect(portsOf(find('NetworkPolicy', 'migrate').spec.egress)).toEqual([53, 5432])
  })

  test('an empty list of callers admits nobody from outside the chart', async () => {
    const find = await render({ networkPolicy: { apiFrom: [], metricsFrom: [] } })
    expect(find('NetworkPolicy', 'proxy').spec.ingress).toEqual([])
    const proxy = { podSelector: find('Deployment', 'proxy').spec.selector }
    expect(find('NetworkPolicy', 'api').spec.ingress).toEqual([{ from: [proxy], ports: [{ port: 7420 }] }])
  })
})

describe.runIf(hasKubernetes)('applied to an API server', () => {
  const secrets = tempFolder()
  const env = { CORDON_SECRETS: secrets, CORDON_KEYS: join(secrets, 'admin', 'keys') }
  const running = []
  let [cluster, kubelet, client, values] = []

  const cordon = async (...args) => {
    const { code, stdout, stderr } = await runCli(args, { env: { ...env, PGPASSWORD: 'made up/#' } })
    expect(code, stderr).toBe(0)
    return stdout
  }
  const createNamespace = (name) =>
    cluster.api('POST', '/api/v1/namespaces', { metadata: { name, labels: RESTRICTED } })
  const applySecrets = async (method, ...args) => {
    for (const secret of JSON.parse(await cordon('kubernetes-secrets', ...args)).items)
      await cluster.api(
        method,
        `/api/v1/namespaces/cordon/secrets/${method === 'PUT' ? secret.metadata.name : ''}`,
        secret,
      )
  }
  const deploy = async (more = {}) => {
    const flags = [
      '--namespace',
      'cordon',
      '--wait=legacy',
      '--timeout',
      '5m',
      ...valuesFile(values),
      ...valuesFile(more),
    ]
    const { code, stderr } = await cluster.helm('upgrade', '--install', 'cordon', CHART, ...EXAMPLE, ...flags)
    expect({ code, stderr }, kubelet.logs()).toEqual({ code: 0, stderr: '' })
  }
  const tokenOf = async (namespace, name, audience = 'cordon') => {
    const accounts = `/api/v1/namespaces/${namespace}/serviceaccounts`
    await cluster.api('POST', accounts, { metadata: { name } })
    return (await cluster.api('POST', `${accounts}/${name}/token`, { spec: { audiences: [audience] } })).status.token
  }

  beforeAll(async () => {
    const [image, postgres] = await Promise.all([buildImage(), startPostgres()])
    running.push(postgres.part)
    await queryAs(postgres.url, `create role keeper login createrole password 'made up/#'`)
    await queryAs(postgres.url, 'create database fabric owner keeper')
    await cordon('provision', '--database', `postgres://keeper@${new URL(postgres.url).host}/fabric`)
    const nats = await startNats(JSON.parse(await cordon('nats-config')))
    cluster = await startKubernetes()
    running.push(nats.part, cluster)
    await Promise.all(['cordon', 'support', 'example'].map(createNamespace))
    await applySecrets('POST')
    kubelet = startKubelet(cluster, 'cordon', image)
    running.push(kubelet)
    values = {
      nats: { url: nats.url, streamReplicas: 1 },
      defaults: { replicas: 1 },
      proxy: { upstream: `http://127.0.0.1:${(await startModel()).port}` },
      services: { policy: { replicas: 1 } },
      policy: { files: { 'cordon.yaml': POLICY } },
      workloadIdentity: { cluster: { issuer: ISSUER, jwksUrl: `${cluster.url}/openid/v1/jwks` } },
    }
    await deploy()
    client = clientOf({
      http: `http://${kubelet.address('api')}:7420`,
      nats: nats.url,
      data: join(secrets, 'admin'),
      env,
    })
  }, SLOW)
  afterAll(async () => {
    for (const part of running.reverse()) await part.stop()
  })

  test('the example, with every option on, is admitted under the restricted profile', async () => {
    const options = valuesFile({
      caConfigMap: 'authority',
      image: { digest: `sha256:${'0'.repeat(64)}`, pullSecrets: ['registry'] },
      api: { tlsSecret: 'api-tls' },
      policy: { existingConfigMap: 'own' },
      defaults: { env: { CORDON_CLASSIFIER_MS: 2000 }, envSecrets: ['more'], podLabels: { team: 'a' } },
      podUser: { runAsUser: null, runAsGroup: null, fsGroup: null },
    })
    const installed = await cluster.helm(
      'install',
      'other',
      CHART,
      '-n',
      'example',
      '--no-hooks',
      ...EXAMPLE,
      ...options,
    )
    expect(installed).toMatchObject({ code: 0, stderr: '' })
    const pods = async () => (await cluster.api('GET', '/api/v1/namespaces/example/pods')).items
    await expect.poll(pods).toHaveLength(2 * SERVICE_NAMES.length + 2)
  })

  test('every hook and a sample of the operations work, and each disruption budget covers its pod', async () => {
    await tour(client, 'first')
    expect(kubelet.logs()).not.toMatch(/permission denied|key file/)
    const budgets = async () =>
      (await cluster.api('GET', '/apis/policy/v1/namespaces/cordon/poddisruptionbudgets')).items
    await expect
      .poll(async () => (await budgets()).map(({ status }) => [status.expectedPods, status.disruptionsAllowed]))
      .toEqual([...SERVICE_NAMES, 'proxy'].map(() => [1, 1]))
  })

  test('the model proxy finds the API by its Service, and serves agents that bring a token', async () => {
    await expectProxyToServe(kubelet.address('proxy'), await client.token())
  })

  test("a Secret holds its service's login and keys, and no others", async () => {
    for (const name of SERVICE_NAMES) {
      const { data } = await cluster.api('GET', `/api/v1/namespaces/cordon/secrets/cordon-${name}`)
      const files = ['database-url', ...purposesOf(name).map((purpose) => `${purpose}.json`)]
      expect(Object.keys(data).sort()).toEqual(files.sort())
      expect(new URL(atob(data['database-url'])).username).toBe(`fabric_${name}`)
      for (const purpose of NEEDS[name].verifies) expect(atob(data[`${purpose}.json`])).not.toContain('secret')
    }
  })

  test("an agent gets in with its service account's token, and only from its namespace and for Cordon", async () => {
    const tokenFile = join(tempFolder({ token: await tokenOf('support', 'triage') }), 'token')
    const agent = connect({ url: client.http, tokenFile, deadlineMs: 60_000 })
    await agent.start('Hello')
    expect(await agent.principal()).toMatchObject({ tenant: 'acme', subject: 'triage' })
    const statusOf = async (token) => (await client.api(await token, 'POST', '/v1/tokens/exchange')).status
    expect(await statusOf(tokenOf('example', 'triage'))).toBe(403)
    expect(await statusOf(tokenOf('support', 'other', ISSUER))).toBe(401)
  })

  test('an upgrade migrates again, and a changed policy comes into force with no restart', async () => {
    const token = await client.token()
    const read = async () =>
      (await client.hook(token, 'run', 'PRE_TOOL', { callId: crypto.randomUUID(), tool: 'read_ticket', args: {} }))
        .verdict
    await client.hook(token, 'run', 'USER_INPUT', { text: 'Read the ticket' })
    expect(await read()).toBe('allow')
    await deploy({
      policy: { files: { 'more.yaml': 'rules: [{ id: no, tool: read_ticket, when: "true", then: deny }]' } },
    })
    await expect.poll(read, { interval: 1000 }).toBe('deny')
    expect(['migrate', 'policy'].map((name) => kubelet.podsOf(name).length)).toEqual([2, 1])
  })

  test('a rotated key is first known to every pod, and then used', async () => {
    const platformToken = await tokenOf('support', 'rotating')
    const signedWith = async () =>
      decodeProtectedHeader((await client.api(platformToken, 'POST', '/v1/tokens/exchange')).body.token).kid
    await cordon('keys', 'rotate')
    await applySecrets('PUT', '--pending')
    await expect.poll(async () => (await client.api(await client.token(), 'GET', '/v1/caller')).status).toBe(200)
    expect(await signedWith()).toBe('token.1')
    await applySecrets('PUT')
    await expect.poll(signedWith).toBe('token.2')
  })
})
