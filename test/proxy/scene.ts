import { startFabric } from '@cordon/test/fabric'
import { BIN, childEnv, freePort, Part } from '@cordon/test/processes'
import { startProvider } from './provider.ts'

export const POLICY = `
version: 1
audiences:
  company: ["*@acme.example", "acme.example"]
known: [company]
tools:
  read_ticket: { sink: NONE, result: { data: INTERNAL } }
  read_chart: { sink: NONE, result: { forbiddenSinks: [MODEL] } }
  read_mail:
    sink: NONE
    result: { format: json, show: [$.id], conceal: [$.body] }
  send_email:
    sink: SEND
    description: Send a mail
    args: { to: { role: destination, kind: email }, body: { role: content } }
  delete_file:
    sink: DELETE
    description: Delete a file
    requestedBy: [delete]
    args: { path: { role: target, kind: path } }
  desk/remove: { sink: DELETE, requestedBy: [delete], args: { path: { role: target, kind: path } } }
  deploy: { sink: NONE, approval: always }
  wipe: { sink: NONE }
  provider/code_interpreter: { sink: NONE }
rules:
  - { id: no-wipe, tool: wipe, when: "true", then: deny }
`

export const read = ['read_ticket', { id: 7 }]
export const mail = (to) => ['send_email', { to, body: 'The printer is broken.' }]
/** A request that only a model can read, and that reading. */
export const FREE_WORDS = '/srv/a.txt has got to go, get rid of it'
export const READING = {
  text: JSON.stringify({
    grants: [{ tool: 'delete_file', message: 1, words: 'get rid of it', slots: { path: { values: ['/srv/a.txt'] } } }],
  }),
}
export const codeOn = (card) => /Reply (\d+) to go ahead/.exec(card)?.[1]

/** A fabric, a scripted provider, and `cordon proxy` between an agent and that provider. */
export async function startScene(policy = POLICY) {
  const [fabric, provider] = await Promise.all([startFabric({ policy }), startProvider()])
  const parts: Part[] = []
  const startProxy = async (flags, env = {}) => {
    const port = await freePort()
    const args = ['proxy', '--upstream', provider.url, '--port', `${port}`, '--json', ...flags]
    const part = new Part([process.execPath, BIN, ...args], /^\{"http"/m, { env: childEnv({ ...fabric.env, ...env }) })
    parts.push(part)
    await part.start()
    return { part, url: `http://127.0.0.1:${port}` }
  }
  const proxy = await startProxy(['--prompts', 'user'])
  return {
    ...{ fabric, provider, proxy, startProxy },
    script(...responses) {
      Object.assign(provider, {
        script: responses,
        requests: [],
        readings: [],
        reader: () => ({ text: 'I cannot tell.' }),
      })
    },
    async restart() {
      await proxy.part.kill()
      await fabric.restart()
      await proxy.part.start()
    },
    async stop() {
      await Promise.all(parts.map((part) => part.stop()))
      provider.stop()
      await fabric.stop()
    },
  }
}
