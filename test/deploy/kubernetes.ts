import { execFile } from 'node:child_process'
import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort, Part, tempFolder } from '@cordon/test/processes'
import { Agent, fetch } from 'undici'
import { vi } from 'vitest'

const PROGRAMS = process.env.CORDON_TEST_KUBERNETES
const CONTROLLERS = 'deployment,replicaset,job,disruption,serviceaccount,root-ca-cert-publisher,garbagecollector'

export const ISSUER = 'https://kubernetes.default.svc.cluster.local'
/** These tests need programs that their own CI step installs. */
export const hasKubernetes = PROGRAMS !== undefined

export type Kubernetes = Awaited<ReturnType<typeof startKubernetes>>

export function helm(args: string[], kubeconfig = '/dev/null') {
  const env = { HOME: tempFolder(), KUBECONFIG: kubeconfig }
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) =>
    execFile(join(PROGRAMS, 'helm'), args, { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  )
}

/** A real control plane on loopback, with admission and the controllers that make pods, and no node. */
export async function startKubernetes() {
  const token = randomUUID()
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const folder = tempFolder({
    'tokens.csv': `${token},admin,admin,system:masters\n`,
    'accounts.key': privateKey.export({ type: 'sec1', format: 'pem' }),
  })
  const [port, etcdPort, peerPort] = [await freePort(), await freePort(), await freePort()]
  const [url, etcd, peer] = [
    `https://127.0.0.1:${port}`,
    `http://127.0.0.1:${etcdPort}`,
    `http://127.0.0.1:${peerPort}`,
  ]
  const parts: Part[] = []
  const start = (program, ready, flags) => {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
    parts.unshift(new Part([join(PROGRAMS, program), ...args], ready, { cwd: folder, env: {} }))
    return parts[0].start()
  }
  await start('etcd', /ready to serve client requests/, {
    'listen-client-urls': etcd,
    'advertise-client-urls': etcd,
    'listen-peer-urls': peer,
    'initial-advertise-peer-urls': peer,
    'initial-cluster': `default=${peer}`,
    'unsafe-no-fsync': true,
  })
  await start('kube-apiserver', /Serving securely/, {
    'etcd-servers': etcd,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': port,
    'cert-dir': '.',
    'token-auth-file': 'tokens.csv',
    'authorization-mode': 'RBAC',
    'service-account-issuer': ISSUER,
    'service-account-key-file': 'accounts.key',
    'service-account-signing-key-file': 'accounts.key',
    'service-cluster-ip-range': '192.0.2.0/24',
  })

  const [ca, kubeconfig] = [join(folder, 'apiserver.crt'), join(folder, 'kubeconfig')]
  const config = {
    clusters: [{ name: 'test', cluster: { server: url, 'certificate-authority': ca } }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  }
  writeFileSync(kubeconfig, JSON.stringify(config), { mode: 0o600 })
  const dispatcher = new Agent({ connect: { ca: readFileSync(ca) } })
  async function api(method: string, path: string, body?: object) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'
    const headers = { authorization: `Bearer ${token}`, 'content-type': type }
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body), dispatcher })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path}: ${text}`)
    return text.startsWith('{') ? JSON.parse(text) : text
  }
  await vi.waitFor(() => api('GET', '/readyz'), { timeout: 150_000, interval: 300 })
  await start('kube-controller-manager', /Starting/, {
    kubeconfig,
    controllers: CONTROLLERS,
    'root-ca-file': ca,
    'leader-elect': false,
    'secure-port': 0,
  })
  return {
    url,
    api,
    helm: (...args: string[]) => helm(args, kubeconfig),
    stop: () => Promise.all(parts.map((part) => part.kill())),
  }
}
