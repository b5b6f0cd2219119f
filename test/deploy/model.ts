import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect } from 'vitest'

const CALL = { id: 'call_1', type: 'function', function: { name: 'read_ticket', arguments: '{}' } }
const ANSWER = {
  id: 'one',
  object: 'chat.completion',
  model: 'scripted',
  choices: [
    { index: 0, finish_reason: 'tool_calls', message: { role: 'assistant', content: null, tool_calls: [CALL] } },
  ],
}

/** A provider whose model always reads the ticket. */
export async function startModel() {
  const server = createServer((request, response) =>
    request
      .resume()
      .on('end', () => response.setHeader('content-type', 'application/json').end(JSON.stringify(ANSWER))),
  )
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return { port: server.address().port }
}

/** A deployed proxy serves a caller that brings a token, and no other. */
export async function expectProxyToServe(address: string, token: string): Promise<void> {
  const ask = (headers) =>
    fetch(`http://${address}:7449/v1/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: 'Bearer made-up', ...headers },
      body: JSON.stringify({
        model: 'scripted',
        messages: [{ role: 'user', content: 'Read the ticket' }],
        tools: [{ type: 'function', function: { name: 'read_ticket', parameters: { type: 'object' } } }],
      }),
    })
  expect((await ask({})).status).toBe(401)
  expect(await (await ask({ 'x-cordon-token': token })).json()).toMatchObject({
    choices: [{ message: { tool_calls: [{ function: CALL.function }] } }],
  })
}
