import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { freePort, tempFolder } from '@cordon/test/processes'
import { Pool } from 'undici'
import { check } from './measure.ts'
import { peers } from './peers.ts'
import { callId, mail } from './workload.ts'

/** What Cordon's policy comes to for these calls. Cerbos has no memory, so it is told that the run is tainted. */
const POLICY = `apiVersion: api.cerbos.dev/v1
resourcePolicy:
  version: default
  resource: send_email
  rules:
    - { actions: [call], roles: [agent], effect: EFFECT_ALLOW,
        condition: { match: { expr: '!P.attr.tainted || R.attr.to.endsWith("@acme.example")' } } }
    - { actions: [call], roles: [agent], effect: EFFECT_DENY, condition: { match: { expr: 'R.attr.priority > 5' } } }
`
const principal = { id: 'agent', roles: ['agent'], attr: { tainted: true } }

export interface Cerbos {
  grpc(n: number): Promise<void>
  http(n: number): Promise<void>
  stop(): Promise<void>
}

export async function startCerbos(): Promise<Cerbos> {
  const folder = await tempFolder()
  const [http, grpc] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`]
  await mkdir(join(folder, 'policies'))
  await writeFile(join(folder, 'policies/mail.yaml'), POLICY)
  const config = {
    server: { httpListenAddr: http, grpcListenAddr: grpc, metricsEnabled: false },
    storage: { driver: 'disk', disk: { directory: join(folder, 'policies'), watchForChanges: false } },
    telemetry: { disabled: true },
  }
  await writeFile(join(folder, 'config.yaml'), JSON.stringify(config))
  const program = peers().resolve(`@cerbos/cerbos-${process.platform}-${process.arch}`)
  const server = spawn(program, ['server', '--config', join(folder, 'config.yaml'), '--log-level', 'error'], {
    env: { CERBOS_NO_TELEMETRY: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  process.once('exit', () => server.kill())
  const isUp = (): Promise<boolean> =>
    fetch(`http://${http}/_cerbos/health`).then(
      ({ ok }) => ok,
      () => false,
    )
  for (let tries = 0; tries < 300 && !(await isUp()); tries++) await setTimeout(100)

  const client = new (peers()('@cerbos/grpc').GRPC)(grpc, { tls: false })
  const pool = new Pool(`http://${http}`, { connections: 64 })
  return {
    async grpc(n) {
      const { args, verdict } = mail(n)
      const resource = { kind: 'send_email', id: callId(n), attr: args }
      check(await client.isAllowed({ principal, resource, action: 'call' }), verdict === 'allow', 'Cerbos')
    },
    async http(n) {
      const { args, verdict } = mail(n)
      const resources = [{ resource: { kind: 'send_email', id: callId(n), attr: args }, actions: ['call'] }]
      const { body } = await pool.request({
        method: 'POST',
        path: '/api/check/resources',
        body: JSON.stringify({ principal, resources }),
      })
      const { results } = (await body.json()) as { results: [{ actions: { call: string } }] }
      check(results[0].actions.call === 'EFFECT_ALLOW', verdict === 'allow', 'Cerbos')
    },
    async stop() {
      client.close()
      await pool.close()
      server.kill()
      await once(server, 'exit')
    },
  }
}
