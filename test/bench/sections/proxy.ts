import { setTimeout } from 'node:timers/promises'
import { BIN, childEnv, freePort, Part } from '@cordon/test/processes'
import { request } from 'undici'
import { startProvider } from '../../proxy/provider.ts'
import { type Deployment, decide, taintedRun, withDeployment } from '../deployment.ts'
import { check, compare, figureOf, interleave, load, milliseconds, percentile } from '../measure.ts'
import type { Row } from '../rows.ts'
import { prose } from '../workload.ts'

const PROVIDER_MS = 250
const TOKEN_MS = 15
const [CONVERSATIONS, TURNS] = [30, 10]
const MAIL = ['send_email', { to: 'kim@acme.example', priority: 1, body: prose(1000) }]

const post = (url: string, body: object) =>
  request(`${url}/v1/chat/completions`, { method: 'POST', body: JSON.stringify(body) })
const prompt = () => [{ role: 'user', content: 'Answer the open tickets.' }]

async function firstToken(url: string): Promise<number> {
  const start = performance.now()
  let first: number | undefined
  for await (const chunk of (await post(url, { stream: true, messages: prompt() })).body)
    if (/"content":"[^"]/.test(chunk.toString())) first ??= performance.now() - start
  check(first !== undefined, true, 'a streamed answer')
  return first as number
}

/** The median time of a request that brings one call's result and gets the next call. */
async function toolTurn(url: string): Promise<number> {
  const times: number[] = []
  for (let conversation = 0; conversation < CONVERSATIONS; conversation++) {
    const messages: object[] = prompt()
    for (let turn = 0; turn <= TURNS; turn++) {
      const time = await milliseconds(async () => {
        const [{ message }] = (await (await post(url, { messages })).body.json()).choices
        messages.push(message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: prose(1000, turn) })
      })
      if (turn > 0) times.push(time)
    }
  }
  return percentile(times, 0.5)
}

async function* rows(
  deployment: Deployment,
  provider: Awaited<ReturnType<typeof startProvider>>,
  url: string,
): AsyncGenerator<Row> {
  provider.otherwise = () => ({ text: prose(100), pause: (sofar) => sofar && setTimeout(TOKEN_MS) })
  provider.delayMs = PROVIDER_MS
  const first = await compare({ direct: () => firstToken(provider.url), through: () => firstToken(url) }, 9)
  yield {
    measure: 'The first token through `cordon proxy`',
    unit: 'ms',
    figure: first.through,
    against: { name: 'without it', figure: first.direct },
    target: { atMost: 1.2 },
  }

  Object.assign(provider, { delayMs: 0, otherwise: () => ({ calls: [MAIL] }) })
  const cordon = await deployment.client('http')
  const rounds = await interleave({
    direct: () => toolTurn(provider.url),
    through: () => toolTurn(url),
    decision: () =>
      taintedRun(cordon).then(async (run) => (await load(CONVERSATIONS * TURNS, 1, (n) => decide(run, n))).p50),
  })
  yield {
    measure: 'What `cordon proxy` adds to a tool turn, with its two hooks',
    unit: 'ms',
    figure: figureOf(rounds.through.map((time, round) => time - (rounds.direct[round] as number))),
    against: { name: 'one decision over HTTP', figure: figureOf(rounds.decision) },
    target: { atMost: 3 },
  }
}

export function proxy(): AsyncGenerator<Row> {
  return withDeployment({ services: ['context'] }, async function* (deployment) {
    const [provider, port] = [await startProvider(), await freePort()]
    const command = [
      process.execPath,
      BIN,
      'proxy',
      '--upstream',
      provider.url,
      '--prompts',
      'user',
      '--port',
      `${port}`,
    ]
    const env = childEnv({ CORDON_URL: deployment.http, CORDON_TOKEN: await deployment.token() })
    const part = new Part(command, /listens/, { env })
    try {
      await part.start()
      yield* rows(deployment, provider, `http://127.0.0.1:${port}`)
    } finally {
      await part.stop()
      provider.stop()
    }
  })
}
