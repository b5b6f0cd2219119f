// Run where only cordon-sdk is installed, with the path of the `cordon` command, and "nats" once NATS is installed too.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { connect, HeldError } from 'cordon-sdk'

const [command, hasNats] = process.argv.slice(2)
const url = 'https://api.example.com/page'
const SECRET = 'made-up&key-for-a-test'
mkdirSync('policy', { recursive: true })
writeFileSync(
  'policy/cordon.yaml',
  `version: 1
known: [api.example.com]
secrets: { key: { use: [{ tool: look_up, arg: key, to: [api.example.com] }] } }
tools: { look_up: { sink: FETCH, args: { url: { role: destination, kind: url }, key: { role: content } } } }
`,
)
process.env.CORDON_HOME = resolve('home')
const up = spawn(command, ['up', '--json', '--port', '0', '--policy', 'policy'], {
  stdio: ['ignore', 'pipe', 'inherit'],
})
try {
  const { http, nats } = JSON.parse((await once(createInterface({ input: up.stdout }), 'line'))[0])
  const cordon = connect({ url: hasNats ? nats : http, secrets: { key: SECRET }, deadlineMs: 60_000 })
  const run = await cordon.start(`Read ${url}`)
  const result = await run.tool(
    'look_up',
    ({ key }) => `&copy; ${key.replace('&', '&amp;')}`,
  )({ url, key: 'secret://key' })
  assert.match(result, /^&copy; \[/)
  await assert.rejects(run.tool('send', assert.fail)({}), HeldError)
  await cordon.close()

  if (!hasNats) {
    const without = connect({ url: nats })
    assert.match((await without.run().hook('USER_INPUT', { text: '' })).reasons[0].message, /@nats-io\/transport-node/)
    await without.close()
  }
} finally {
  up.kill()
  await once(up, 'exit')
}
