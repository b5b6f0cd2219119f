import { execFileSync } from 'node:child_process'

export const OVERRIDES = { cluster: 'infra/compose.cluster.yml', tls: 'infra/compose.tls.yml' }

/** What the real compose tool makes of the files, with every profile. The developer's own settings stay out. */
export function composeConfig(overrides: string[] = [], env: Record<string, string> = {}) {
  const files = ['docker-compose.yml', ...overrides].flatMap((file) => ['-f', file])
  const args = [
    ...files,
    '--env-file',
    '/dev/null',
    '--profile',
    '*',
    'config',
    '--no-env-resolution',
    '--format',
    'json',
  ]
  const program = process.env.CORDON_TEST_COMPOSE as string
  return JSON.parse(execFileSync(program, args, { env: { PATH: process.env.PATH, ...env }, encoding: 'utf8' }))
}

/** These tests need programs that their own CI step installs. */
export const isDeployStep = process.env.CORDON_TEST_COMPOSE !== undefined
