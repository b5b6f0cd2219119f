import { findLinks, scanText } from '@cordon/inspect'
import { check, compare, figureOf, microseconds } from '../measure.ts'
import { peers } from '../peers.ts'
import type { Row } from '../rows.ts'
import { timeScans } from '../scans.ts'
import { prose } from '../workload.ts'

const TEXT = `${prose(5000)} Write to pat@other.example, see https://other.example/a, key ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0xL3uR6'}. ${prose(5000, 2)}`

export async function* scans(): AsyncGenerator<Row> {
  const { pii, PIIConfig, secretKeysCheck, SecretKeysConfig, urls, UrlsConfig } = peers()('@openai/guardrails')
  const checks = [
    [secretKeysCheck, SecretKeysConfig.parse({})],
    [pii, PIIConfig.parse({ block: true })],
    [urls, UrlsConfig.parse({})],
  ]
  const theirs = async () => {
    for (const [run, config] of checks)
      check((await run({}, TEXT, config)).tripwireTriggered, true, '@openai/guardrails')
  }
  const ours = () => check(scanText(TEXT, { pii: true }).findings.length + findLinks(TEXT).links.length, 3, 'Cordon')
  const times = await compare({ ours: () => microseconds(ours), theirs: () => microseconds(theirs) }, 9)
  yield {
    measure: 'Inspecting 10 KB for secrets, PII and links',
    unit: 'µs',
    figure: times.ours,
    against: { name: '@openai/guardrails', figure: times.theirs },
    target: { atMost: 0.1 },
  }

  const [slowest] = timeScans({ sizes: [1024 * 1024], milliseconds: 0 }).sort((a, b) => b.microseconds - a.microseconds)
  yield {
    measure: `The slowest scan of 1 MB (${slowest.scan}, on ${slowest.text})`,
    unit: 'ms',
    figure: figureOf([slowest.microseconds / 1000]),
  }
}
