import { randomInt } from 'node:crypto'
import { existsSync, mkdtempSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Part, tempFolder } from '@cordon/test/processes'
import { confined } from './container.ts'
import type { Image } from './image.ts'
import type { Kubernetes } from './kubernetes.ts'

const SYNC_MS = 1000

/**
 * Stands in for a node. It runs each pod of a namespace as a process, with the pod's arguments, variables, user and
 * mounts, follows its Secrets and ConfigMaps, probes it, and reports its status. A pod's address is one on loopback,
 * which the names of its Services stand for.
 */
export function startKubelet({ api }: Kubernetes, namespace: string, image: Image) {
  const base = `/api/v1/namespaces/${namespace}`
  const subnet = `127.${randomInt(1, 255)}.${randomInt(1, 255)}`
  const pods = new Map()
  const faults: string[] = []
  const hosts = join(tempFolder({ hosts: '' }), 'hosts')
  let isRunning = true

  async function filesOf({ spec }, source, stored) {
    if (source.secret) {
      const files = Object.entries(stored.secrets[source.secret.secretName])
      return Object.fromEntries(files.map(([name, data]) => [name, Buffer.from(data, 'base64').toString()]))
    }
    if (source.configMap) return { ...stored.configmaps[source.configMap.name] }
    if (source.projected)
      return Object.assign(
        {},
        ...(await Promise.all(source.projected.sources.map((one) => filesOf({ spec }, one, stored)))),
      )
    const { status } = await api('POST', `${base}/serviceaccounts/${spec.serviceAccountName}/token`, { spec: {} })
    return { [source.serviceAccountToken.path]: status.token }
  }

  async function mount(pod, held, stored) {
    for (const volume of pod.spec.volumes ?? []) {
      const isNew = !held.volumes[volume.name]
      held.volumes[volume.name] ??= { folder: tempFolder() }
      const isFollowed = volume.secret || volume.configMap
      if (isFollowed || (volume.projected && isNew))
        project(held.volumes[volume.name], await filesOf(pod, volume, stored))
    }
  }

  function run({ spec, metadata }, held) {
    const [{ args, env, volumeMounts }] = spec.containers
    // By name, because the proxy trusts callers if it is told to listen on loopback.
    const own = (text) => (text === '0.0.0.0' ? metadata.name : text.replaceAll('$$', '$'))
    const container = {
      image,
      user: `${spec.securityContext.runAsUser}:${spec.securityContext.runAsGroup}`,
      env: Object.fromEntries(env.map(({ name, value }) => [name, own(value)])),
      mounts: [
        { source: hosts, target: '/etc/hosts' },
        ...volumeMounts.map(({ name, mountPath, readOnly }) => ({
          source: held.volumes[name].folder,
          target: mountPath,
          isWritable: !readOnly,
        })),
      ],
    }
    held.part = new Part(confined(container, [...image.entrypoint, ...args.map(own)]), /(?:)/)
    return held.part.start()
  }

  async function statusOf({ spec }, { part, address }) {
    const [{ startupProbe, readinessProbe, livenessProbe, ports }] = spec.containers
    if (spec.restartPolicy === 'Never')
      return { phase: part.exitCode === null ? 'Running' : part.exitCode === 0 ? 'Succeeded' : 'Failed' }
    if (part.exitCode !== null) throw new Error(`a pod ended: ${part.output}`)
    const passes = ({ httpGet: { path, port } }) =>
      fetch(`http://${address}:${ports.find(({ name }) => name === port).containerPort}${path}`).then(
        ({ ok }) => ok,
        () => false,
      )
    const isReady = !(await Promise.all([startupProbe, readinessProbe, livenessProbe].map(passes))).includes(false)
    return { phase: 'Running', conditions: [{ type: 'Ready', status: isReady ? 'True' : 'False' }] }
  }

  function resolveNames(listed, services) {
    const selects = ({ spec }, { labels }) =>
      Object.entries(spec.selector).every(([label, value]) => labels[label] === value)
    const lines = listed.map(({ metadata }) => {
      const names = services
        .filter((one) => selects(one, metadata))
        .map((one) => `${one.metadata.name}.${namespace}.svc`)
      return `${[pods.get(metadata.name).address, metadata.name, ...names].join(' ')}\n`
    })
    if (readFileSync(hosts, 'utf8') !== lines.join('')) writeFileSync(hosts, lines.join(''))
  }

  async function sync() {
    const list = async (kind) => (await api('GET', `${base}/${kind}`)).items
    const dataOf = async (kind) =>
      Object.fromEntries((await list(kind)).map(({ metadata, data }) => [metadata.name, data]))
    const listed = await list('pods')
    const stored = { secrets: await dataOf('secrets'), configmaps: await dataOf('configmaps') }
    for (const { name, labels } of listed.map(({ metadata }) => metadata)) {
      const component = labels['app.kubernetes.io/component']
      if (!pods.has(name)) pods.set(name, { component, address: `${subnet}.${pods.size + 1}`, volumes: {} })
    }
    resolveNames(listed, await list('services'))
    for (const pod of listed) {
      const { name } = pod.metadata
      const held = pods.get(name)
      await mount(pod, held, stored)
      if (!held.part) await run(pod, held)
      if (held.isSettled) continue
      const status = await statusOf(pod, held)
      await api('PATCH', `${base}/pods/${name}/status`, { status })
      held.isSettled = status.phase !== 'Running' || status.conditions?.[0].status === 'True'
    }
    // Nothing is provisioned: a claim is an empty folder.
    for (const { metadata, status } of await list('persistentvolumeclaims'))
      if (status.phase !== 'Bound')
        await api('PATCH', `${base}/persistentvolumeclaims/${metadata.name}/status`, { status: { phase: 'Bound' } })
    for (const [name, held] of pods) {
      held.isGone = !listed.some(({ metadata }) => metadata.name === name)
      if (held.isGone) await held.part?.kill()
    }
  }

  const syncing = (async () => {
    for (; isRunning; await setTimeout(SYNC_MS)) await sync().catch(({ message }) => faults.push(message))
  })()
  const podsOf = (component) => [...pods.values()].filter((pod) => pod.component === component)
  return {
    podsOf,
    address: (component: string) => podsOf(component).findLast(({ isGone }) => !isGone).address,
    logs: () => [...new Set(faults), ...[...pods.values()].map(({ part }) => part?.output)].join('\n'),
    async stop() {
      isRunning = false
      await syncing
      await Promise.all([...pods.values()].map(({ part }) => part?.kill()))
    },
  }
}

/** As the kubelet writes a volume: each name is a link through `..data`, which is swapped for a new folder at once. */
function project(volume, files: Record<string, string>): void {
  if (volume.text === JSON.stringify(files)) return
  volume.text = JSON.stringify(files)
  const at = (name) => join(volume.folder, name)
  const version = mkdtempSync(at('..version'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(version, name), text)
  symlinkSync(basename(version), at('..next'))
  renameSync(at('..next'), at('..data'))
  for (const name of Object.keys(files)) if (!existsSync(at(name))) symlinkSync(`..data/${name}`, at(name))
}
