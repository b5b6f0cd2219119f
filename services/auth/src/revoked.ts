import {
  CLOSE_SUBJECT,
  CONNECTIONS_SUBJECT,
  type Fabric,
  Revocation,
  type Running,
  repeat,
  subscribe,
  together,
} from '@cordon/runtime'
import type { NatsConnection } from '@nats-io/transport-node'

const SWEEP_MS = 5000
/** How many servers will answer is unknown, so the answers end with a silence of this length. */
const SILENCE_MS = 150
/** The server's own default limit on connections. */
const ALL_CONNECTIONS = 65_536

interface Login extends Revocation {
  server: string
  cid: number
}

interface ConnectionList {
  server: { id: string }
  data?: { connections?: { cid: number; authorized_user?: string }[] }
}

/** The name under which the server lists a connection. */
export function loginName({ tenant, credential }: Revocation): string {
  return `${tenant}/${credential}`
}

export function isRevoked({ tenants }: Fabric, { tenant, credential }: Revocation): Promise<boolean> {
  return tenants.isRevoked(tenant, credential)
}

/** Closes the connections of revoked credentials: at once when asked, and by a sweep in case the request was lost. */
export function closeRevoked(fabric: Fabric, system: NatsConnection): Running {
  const requests = subscribe(fabric, 'auth', [CLOSE_SUBJECT], async (message) => {
    const revocation = Revocation.parse(message.json())
    // This also stops the credential from logging in again.
    await fabric.tenants.isRevoked(revocation.tenant, revocation.credential, { isFresh: true })
    message.respond(String(await sweep(fabric, system, loginName(revocation))))
  })
  const sweeping = repeat(fabric.log, 'closing revoked connections', () => sweep(fabric, system).then(() => SWEEP_MS))
  return together(requests, sweeping)
}

async function sweep(fabric: Fabric, system: NatsConnection, user?: string): Promise<number> {
  let closed = 0
  for (const login of await listLogins(system, user)) {
    if (!(await isRevoked(fabric, login))) continue
    await system.request(`$SYS.REQ.SERVER.${login.server}.KICK`, JSON.stringify({ cid: login.cid }), { timeout: 5000 })
    closed++
  }
  return closed
}

async function listLogins(system: NatsConnection, user: string | undefined): Promise<Login[]> {
  const query = JSON.stringify({ auth: true, user, limit: ALL_CONNECTIONS })
  const answers = await system.requestMany(CONNECTIONS_SUBJECT, query, {
    strategy: 'stall',
    stall: SILENCE_MS,
    maxWait: 3000,
  })
  const logins: Login[] = []
  let servers = 0
  for await (const answer of answers) {
    servers++
    const { server, data } = answer.json<ConnectionList>()
    for (const { cid, authorized_user: name = '' } of data?.connections ?? []) {
      const [, tenant, credential] = /^([^/]+)\/(.+)$/s.exec(name) ?? []
      if (tenant && credential) logins.push({ server: server.id, cid, tenant, credential })
    }
  }
  if (servers === 0) throw new Error('no NATS server listed its connections')
  return logins
}
