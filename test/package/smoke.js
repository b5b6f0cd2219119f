import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { connect } from 'cordon-fabric'

process.env.CORDON_HOME = resolve('home')
const up = spawn('node_modules/.bin/cordon', ['up', '--json', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] })
try {
  const [line] = await once(createInterface({ input: up.stdout }), 'line')
  const { http } = JSON.parse(line)
  assert.equal((await fetch(`${http}/readyz`)).status, 200)

  const page = await (await fetch(`${http}/console/`)).text()
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page)
  assert.match(await (await fetch(http + script)).text(), /Sign in/)

  const run = await connect({ deadlineMs: 60_000 }).start('Summarise the page.', { tainted: true })
  assert.equal((await run.hook('PRE_TOOL', { callId: '1', tool: 'send', args: {} })).verdict, 'ask')
} finally {
  up.kill()
  await once(up, 'exit')
}
