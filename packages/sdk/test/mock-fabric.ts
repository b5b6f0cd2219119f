import { createServer } from 'node:http'
import { parseJson, stringifyJson } from '@cordon/protocol'
import { onTestFinished } from 'vitest'
import { connect } from '../src/index.ts'

export const verdict = (verdict, more = {}) => ({ verdict, decisionId: 'run.1', reasons: [], ...more })

/** A loopback server for one test. `answer` gives the body, or nothing if it has dealt with the response itself. */
export async function mockFabric(answer, options = {}) {
  const seen = []
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString()
    const call = { hook: request.url.split('/').at(-1), url: request.url, headers: request.headers, text }
    seen.push(Object.assign(call, { body: text ? parseJson(text) : undefined }))
    const body = await answer(call, response)
    if (body !== undefined) response.end(typeof body === 'string' ? body : stringifyJson(body))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const stop = () => server.close().closeAllConnections()
  const url = `http://127.0.0.1:${server.address().port}`
  const cordon = connect({ url, token: 'token', deadlineMs: 60_000, ...options })
  onTestFinished(async () => {
    await cordon.close()
    stop()
  })
  return { url, seen, stop, cordon, run: cordon.run('run') }
}

/** Answers the named hooks as given, and allows the rest. */
export const answering = (answers) => (call) => answers[call.hook] ?? verdict('allow')
