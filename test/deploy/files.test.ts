import { readFileSync } from 'node:fs'
import { SERVICE_NAMES } from '@cordon/protocol'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { composeConfig, isDeployStep, OVERRIDES } from './compose.ts'

const { cluster, tls } = OVERRIDES
/** The slim image of Node has neither wget nor curl. */
const CHECKERS = { 'cordon-fabric': 'node', nats: 'wget', postgres: 'pg_isready' }

describe.runIf(isDeployStep).each([[[]], [[cluster]], [[tls]], [[cluster, tls]], [[tls, cluster]]])(
  'with %j',
  (overrides) => {
    const { services } = isDeployStep ? composeConfig(overrides) : { services: {} }
    const all = Object.entries(services)

    test('every container is confined, and has no secret among its variables', () => {
      for (const [name, service] of all) {
        expect(service, name).toMatchObject({
          read_only: true,
          cap_drop: ['ALL'],
          user: expect.stringMatching(/^[1-9]/),
        })
        const suspect = Object.keys(service.environment ?? {}).filter((key) =>
          /(PASSWORD|SECRET|TOKEN|DATABASE_URL)$/.test(key),
        )
        expect(suspect, name).toEqual([])
      }
    })

    test('only the API, NATS, the model proxy and the dashboard are published, on loopback', () => {
      const published = all.filter(([, { ports }]) => ports)
      expect(new Set(published.map(([name]) => name.replace(/-\d$/, '')))).toEqual(
        new Set(['api', 'nats', 'proxy', 'grafana']),
      )
      expect(new Set(published.flatMap(([, { ports }]) => ports.map((port) => port.host_ip)))).toEqual(
        new Set(['127.0.0.1']),
      )
    })

    test('a container waits for another to be healthy or done, by a check that its image can run', () => {
      for (const [name, { depends_on = {}, healthcheck, image }] of all) {
        for (const [other, { condition }] of Object.entries(depends_on))
          expect(condition, name).toBe(
            services[other].healthcheck ? 'service_healthy' : 'service_completed_successfully',
          )
        if (healthcheck) expect(healthcheck.test.slice(0, 2), name).toEqual(['CMD', CHECKERS[image.split(':')[0]]])
      }
    })

    test.each(SERVICE_NAMES)('%s runs apart, after the migrations, with its own secrets alone', (name) => {
      const { command, depends_on, volumes, deploy, environment } = services[name]
      expect(command).toEqual(['serve', name])
      expect(depends_on.migrate.condition).toBe('service_completed_successfully')
      expect(volumes.filter(({ type }) => type === 'volume')).toMatchObject([
        { source: `${name}-secrets`, read_only: true },
      ])
      expect(deploy?.replicas ?? 1).toBe(overrides.includes(cluster) ? 2 : 1)
      expect(environment.CORDON_NATS_TLS).toBe(overrides.includes(tls) ? 'true' : undefined)
    })
  },
)

test('Prometheus scrapes every service', () => {
  const [job] = parse(readFileSync('infra/observe/prometheus.yml', 'utf8')).scrape_configs
  expect(job.dns_sd_configs[0].names).toEqual(SERVICE_NAMES)
})

test('the image installs with the package manager that the checkout uses', () => {
  const [pnpm] = /pnpm@\S+/.exec(readFileSync('package.json', 'utf8'))
  expect(readFileSync('infra/Dockerfile', 'utf8')).toContain(`${pnpm} install`)
})
