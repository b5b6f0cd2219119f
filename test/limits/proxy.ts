import { readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { startProxy } from '@cordon/gateway-proxy'
import { issueToken } from '@cordon/runtime'
import { tempFolder } from '@cordon/test/processes'
import { onTestFinished } from 'vitest'
import { Store } from '../../gateways/proxy/src/store.ts'
import { startProvider } from '../proxy/provider.ts'
import { FIXED, list, OK, padded } from './check.ts'
import { liveFabric } from './live.ts'

const HELLO = '{"messages":[{"role":"user","content":"Hello."}]'

async function ask(script, body = `${HELLO}}`) {
  const [{ fabric, http: url }, provider] = [await liveFabric(), await startProvider()]
  const token = await issueToken(fabric.keys, { tenant: crypto.randomUUID(), role: 'runtime', subject: 'agent' })
  const options = { upstream: provider.url, prompts: 'user', host: '127.0.0.1', port: 0, state: tempFolder() }
  const proxy = await startProxy({ ...options, url, token })
  onTestFinished(() => proxy.stop().then(provider.stop))
  provider.script = script
  const { error, choices } = await (await fetch(`${proxy.http}/v1/chat/completions`, { method: 'POST', body })).json()
  return error?.code ?? choices[0].message.content.replace('Done.', OK)
}

/** The limits of the model proxy. */
export const PROXY = {
  proxyBodyBytes: {
    usual: 1_000_000,
    lowered: 100_000,
    past: 'too_large',
    at: (size) => ask([], padded(`${HELLO},"more":"`, size, '"}')),
  },
  proxyRounds: {
    usual: FIXED,
    past: 'Cordon denied each action that the model tried, and none of them ran.',
    at: (rounds) => ask(list(rounds - 1, () => ({ calls: [['save', 'not JSON']] }))),
  },
  proxyIdleSeconds: {
    usual: FIXED,
    past: 'forgotten',
    async at(second) {
      const folder = tempFolder()
      const store = new Store(folder)
      const secret = store.add(OK)
      const then = Date.now() / 1000 - second + 0.9
      for (const name of readdirSync(folder, { recursive: true })) utimesSync(join(folder, name), then, then)
      await store.sweep()
      return store.get(secret) ?? 'forgotten'
    },
  },
}

export const PROXY_WAITS = { proxyWaitMs: { past: 'timeout', wait: () => ask([{ raw: () => {} }]) } }
