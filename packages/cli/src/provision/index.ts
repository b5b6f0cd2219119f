import { existsSync } from 'node:fs'
import { isIP } from 'node:net'
import { join } from 'node:path'
import { CordonError, SERVICE_NAMES } from '@cordon/protocol'
import { createKeys, handOutKeys, keyFile, keysFolder, ROTATING, type Settings } from '@cordon/runtime'
import { provisionTls } from './certificates.ts'
import { loginOf } from './logins.ts'
import { nodeConfig } from './nats-config.ts'
import { ADMIN, passwordOf, secretsFolder, writeSecret } from './secrets.ts'

export interface ProvisionOptions {
  database: string
  natsNodes: string
  tlsNames?: string
  certificates?: string
}

/**
 * Fills the secrets folder with one folder for each service, for NATS, for Postgres and for the administrator, each
 * holding only what that one needs. It keeps every secret that exists, so it runs before each start.
 */
export async function provision(settings: Settings, options: ProvisionOptions): Promise<void> {
  const [secrets, keys] = [secretsFolder(settings), keysFolder(settings)]
  const [nodes, publicNames] = [hostsIn(options.natsNodes), hostsIn(options.tlsNames ?? '')]
  const hasTls = publicNames.length > 0
  const database = databaseAt(options.database, hasTls)
  refuseIfKeysAreLost(keys, secrets)
  await createKeys(keys)
  await handOutKeys(keys, secrets)
  await writeDatabaseUrls(secrets, database)
  const routePassword = await passwordOf(secrets, 'nats-route')
  await writeSecret(join(secrets, 'nats', 'nats.conf'), nodeConfig(keys, { nodes, routePassword, hasTls }))
  if (!hasTls) return
  const names = { api: ['api', ...publicNames], nats: [...nodes, ...publicNames], postgres: [database.hostname] }
  await provisionTls(secrets, names, options.certificates)
}

function hostsIn(list: string): string[] {
  const hosts = list.split(/[\s,]+/).filter(Boolean)
  const wrong = hosts.find((host) => !isIP(host) && !/^[a-z\d][a-z\d.-]*$/i.test(host))
  if (wrong) throw new CordonError('invalid_setting', `${wrong} is not a host name or an address`)
  return hosts
}

function databaseAt(address: string, hasTls: boolean): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || !url.username || url.password || url.pathname.length < 2)
    throw new CordonError('invalid_setting', 'give the database as postgres://OWNER@HOST/NAME, without a password')
  if (hasTls) url.searchParams.set('sslmode', 'verify-full')
  return url
}

/** New keys would replace the services' copies, which may be the last ones. */
function refuseIfKeysAreLost(keys: string, secrets: string): void {
  for (const purpose of ROTATING.filter((name) => !existsSync(keyFile(keys, name)))) {
    const copy = SERVICE_NAMES.map((service) => keyFile(join(secrets, service, 'keys'), purpose)).find(existsSync)
    if (copy)
      throw new CordonError('conflict', `${keyFile(keys, purpose)} is gone; restore it, since ${copy} is in use`)
  }
}

async function writeDatabaseUrls(secrets: string, database: URL): Promise<void> {
  const write = async (holder: string, username: string, password: string): Promise<void> => {
    const url = Object.assign(new URL(database), { username, password: encodeURIComponent(password) })
    await writeSecret(join(secrets, holder, 'database-url'), url.href)
  }
  const owner = await passwordOf(secrets, 'owner', process.env.PGPASSWORD)
  await writeSecret(join(secrets, 'postgres', 'password'), owner)
  await write(ADMIN, database.username, owner)
  for (const service of SERVICE_NAMES)
    await write(service, loginOf(database.href, service), await passwordOf(secrets, service))
}
