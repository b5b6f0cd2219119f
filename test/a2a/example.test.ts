import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { BUILT_IN_SOURCE, compilePolicy } from '@cordon/engine'
import { startFabric } from '@cordon/test/fabric'
import { expect, onTestFinished, test } from 'vitest'

const page = readFileSync('docs/a2a.md', 'utf8')

test('the example in the manual sends the honest mail and holds the other', async () => {
  expect(page).toContain(readFileSync('examples/a2a/agents.js', 'utf8'))
  const fabric = await startFabric({ policyFolder: 'examples/a2a' })
  onTestFinished(() => fabric.stop())
  const tokens = {
    LEAD_TOKEN: await fabric.token({ subject: 'lead' }),
    MAILER_TOKEN: await fabric.token({ subject: 'mailer' }),
  }
  const env = { ...process.env, ...fabric.env, ...tokens, CORDON_URL: fabric.http }
  const { stdout } = await promisify(execFile)(process.execPath, ['examples/a2a/agents.js'], { env })
  expect(stdout).toBe('UNTRUSTED_EXTERNAL\nsent to bob@partner.example\nHeldError\n')
})

test("the manual's policy compiles", () => {
  const blocks = Array.from(page.matchAll(/```yaml\n(.*?)```/gs), ([, text]) => text)
  const { document } = compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': `version: 1\n${blocks.join('')}` } })
  expect([Object.keys(document.peers), Object.keys(document.messageContracts)]).toEqual([['globex'], ['quote']])
})
