import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inboxPrefix } from '@cordon/protocol'
import { connect } from '@nats-io/transport-node'
import { Agent, fetch } from 'undici'
import { expect } from 'vitest'
import type { Topology } from './topology.ts'

/** Talks to a topology as an operator would: tokens come from the `admin` container, and the rest goes to its fronts. */
export function clientOf(topology: Topology, { hasTls = false } = {}) {
  const tls = hasTls
    ? { ca: readFileSync(join(topology.volume('admin-secrets'), 'ca.crt'), 'utf8'), servername: 'localhost' }
    : undefined
  const dispatcher = new Agent({ connect: tls, pipelining: 0 })
  const http = (replica = 0) => `http${hasTls ? 's' : ''}://${topology.address('api', replica)}:7420`
  const api = async (token, method, path, body = undefined, replica = 0) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(http(replica) + path, { method, headers, body: JSON.stringify(body), dispatcher })
    return { status: response.status, body: await response.json() }
  }
  const admin = async (...args: string[]) => {
    const { code, stdout, stderr } = await topology.run('admin', args)
    expect(code, stdout + stderr).toBe(0)
    return stdout
  }
  return {
    ...{ http, api, admin, tls },
    token: ({ role = 'runtime', tenant = 'acme', subject = 'bot' } = {}, ...more: string[]) =>
      admin('token', '--tenant', tenant, '--role', role, '--subject', subject, ...more),
    hook: async (token, run, hook, body = {}) => (await api(token, 'POST', `/v1/runs/${run}/hooks/${hook}`, body)).body,
    connect: (token, principal, node = 'nats') =>
      connect({
        servers: `${topology.address(node)}:4222`,
        token,
        inboxPrefix: inboxPrefix(principal),
        tls,
        timeout: 60_000,
      }),
  }
}
