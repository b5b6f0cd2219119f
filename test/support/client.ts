import { join } from 'node:path'
import { inboxPrefix, type Principal, parseOwnJson, stringifyJson } from '@cordon/protocol'
import { issueToken, openKeys } from '@cordon/runtime'
import { type ConnectionOptions, connect } from '@nats-io/transport-node'
import { decodeJwt } from 'jose'
import { type CliOptions, type Env, runCli, tempFolder } from './processes.ts'

export interface FabricOptions {
  /** The text of cordon.yaml, or several files by name. */
  policy?: string | Record<string, string>
  policyFolder?: string
  env?: Env
}

export function policyFolderOf({ policy, policyFolder }: FabricOptions): string | undefined {
  return policy === undefined
    ? policyFolder
    : tempFolder(typeof policy === 'string' ? { 'cordon.yaml': policy } : policy)
}

/** The ways in which a story talks to a fabric. */
export function clientOf({ http, nats, data, env }: { http: string; nats: string; data: string; env: Env }) {
  const api = async (token: string | undefined, method: string, path: string, body?: unknown) => {
    const headers = {
      'content-type': 'application/json',
      connection: 'close',
      ...(token && { authorization: `Bearer ${token}` }),
    }
    const response = await fetch(http + path, {
      method,
      headers,
      body: body === undefined || typeof body === 'string' ? body : stringifyJson(body),
    })
    return { status: response.status, body: parseOwnJson(await response.text()) }
  }
  return {
    ...{ http, nats, data, env, api },
    token: ({ ttlSeconds, ...principal }: Partial<Principal> & { ttlSeconds?: number } = {}) =>
      issueToken(
        openKeys(join(data, 'keys')),
        { role: 'runtime', tenant: 'acme', subject: 'agent', ...principal },
        { ttlSeconds },
      ),
    hook: async (token: string, run: string, hook: string, body: unknown = {}) =>
      (await api(token, 'POST', `/v1/runs/${run}/hooks/${hook}`, body)).body,
    connect(token: string, options: ConnectionOptions = {}) {
      const claims = decodeJwt<Principal>(token)
      return connect({
        servers: nats.split(','),
        token,
        inboxPrefix: inboxPrefix({ ...claims, subject: claims.sub as string }),
        timeout: 60_000,
        ...options,
      })
    },
    cli: (args: string[], { token, ...options }: CliOptions & { token?: string } = {}) =>
      runCli(args, {
        ...options,
        env: { ...env, ...(token && { CORDON_URL: http, CORDON_TOKEN: token }), ...options.env },
      }),
  }
}
