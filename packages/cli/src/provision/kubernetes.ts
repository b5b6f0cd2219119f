import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { CordonError, SERVICE_NAMES } from '@cordon/protocol'
import { keyFile, keysFolder, type Purpose, purposesOf, ROTATING, readKeyFile, type Settings } from '@cordon/runtime'
import { ADMIN, secretsFolder } from './secrets.ts'

export interface KubernetesOptions {
  name: string
  /** The purposes whose newest key is to be known, but not yet used. `true` means all. */
  pending?: string[] | true
}

type Files = Record<string, string>

/** What `cordon provision` made, as the Secrets that the chart mounts: one for each service, and two for migrations. */
export async function kubernetesSecrets(
  settings: Settings,
  { name, pending = [] }: KubernetesOptions,
): Promise<object> {
  if (!/^[a-z\d][a-z\d-]{0,62}$/.test(name))
    throw new CordonError('invalid_request', '--name must be lower-case letters, digits and "-"')
  const waiting = pending === true ? ROTATING : pending
  const unknown = waiting.find((purpose) => !ROTATING.some((known) => known === purpose))
  if (unknown) throw new CordonError('invalid_request', `${unknown} is none of the keys ${ROTATING.join(', ')}`)

  const secrets = secretsFolder(settings)
  const read = (...path: string[]): Promise<string> => readProvisioned(join(secrets, ...path))
  const held: Record<string, Files> = { passwords: {} }
  for (const service of SERVICE_NAMES) {
    const login = { 'database-url': await read(service, 'database-url') }
    held[service] = { ...login, ...keysIn(join(secrets, service, 'keys'), purposesOf(service), waiting) }
    Object.assign(held.passwords as Files, { [service]: await read(ADMIN, 'passwords', service) })
  }
  held.migrate = {
    'database-url': await read(ADMIN, 'database-url'),
    ...keysIn(keysFolder(settings), ROTATING, waiting),
  }
  const items = Object.entries(held).map(([holder, files]) => secretOf(`${name}-${holder}`, files))
  return { apiVersion: 'v1', kind: 'List', items }
}

/** Pods see a changed Secret at different times, so none may use a new key before all can read what it makes. */
function keysIn(folder: string, purposes: readonly Purpose[], waiting: readonly string[]): Files {
  const textOf = (purpose: Purpose): string => {
    const keys = readKeyFile(folder, purpose)
    const newest = keys.length > 1 && waiting.includes(purpose) ? keys.at(-1) : undefined
    return JSON.stringify({ keys: keys.map((key) => (key === newest ? { ...key, pending: true } : key)) })
  }
  return Object.fromEntries(purposes.map((purpose) => [keyFile('', purpose), textOf(purpose)]))
}

function secretOf(name: string, files: Files): object {
  const data = Object.entries(files).map(([file, text]) => [file, Buffer.from(text).toString('base64')])
  const metadata = { name, labels: { 'app.kubernetes.io/name': 'cordon' } }
  return { apiVersion: 'v1', kind: 'Secret', metadata, data: Object.fromEntries(data) }
}

function readProvisioned(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(({ code }: NodeJS.ErrnoException) => {
    throw new CordonError('invalid_setting', `cannot read ${file} (${code}); run \`cordon provision\` first`)
  })
}
