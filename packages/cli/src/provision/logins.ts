import { asOwner, grantLogins } from '@cordon/ledger'
import { SERVICE_NAMES, type ServiceName } from '@cordon/protocol'
import { NEEDS } from '@cordon/runtime'
import { passwordOf } from './secrets.ts'

/** Logins belong to the server, so the database's name keeps two fabrics apart. */
export function loginOf(url: string, service: ServiceName): string {
  return `${decodeURIComponent(new URL(url).pathname.slice(1))}_${service}`
}

/** Gives each service a login with the rights that it needs. */
export async function grantServices(url: string, secrets: string): Promise<void> {
  const logins = await Promise.all(
    SERVICE_NAMES.map(async (service) => ({
      name: loginOf(url, service),
      password: await passwordOf(secrets, service),
      tables: NEEDS[service].tables,
      functions: NEEDS[service].functions,
    })),
  )
  await asOwner({ url }, (owner) => grantLogins(owner, logins))
}
