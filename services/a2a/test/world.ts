import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { BUILT_IN_SOURCE, compilePolicy, initialState, messageReceive, messageSend, Session } from '@cordon/engine'
import { createKeys } from '@cordon/runtime'
import { receiveHandler, sendHandler } from '../src/hooks.ts'

export const POLICY = `version: 1
audiences:
  company: ["*@acme.example"]
  partners: ["*@acme.example", "globex/*"]
known: [company]
tools:
  read_page: { sink: NONE, result: { data: PUBLIC } }
  read_notes: { sink: NONE, result: { trust: RECORD, readers: [company] } }
  read_plans: { sink: NONE, result: { trust: RECORD, readers: [partners] } }
  read_payroll: { sink: NONE, result: { trust: RECORD, data: RESTRICTED } }
  read_licensed: { sink: NONE, result: { trust: RECORD, forbiddenSinks: [SEND] } }
  read_sealed: { sink: NONE, result: { trust: RECORD, forbiddenSinks: [DELEGATE] } }
  read_account: { sink: NONE, args: { id: { role: target, kind: account, bound: account } } }
  send_email:
    sink: SEND
    args: { to: { role: destination, kind: email }, body: { role: content } }
  open_page: { sink: FETCH, args: { url: { role: destination, kind: url } }, result: { data: PUBLIC } }
  delete_file: { sink: DELETE, requestedBy: [delete], args: { path: { role: target, kind: path } } }
profiles:
  default: { followLinks: 5 }
  reader: { tools: ["read_*"] }
  quiet: { agents: [lead] }
messageContracts:
  count: { schema: { type: object, required: [n], properties: { n: { type: integer } }, additionalProperties: false } }
`

export const policyOf = (text) => compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': text } })
export const codes = ({ reasons }) => reasons.map(({ code }) => code)
export const newKeys = () => createKeys(mkdtempSync(join(process.env.CORDON_TEST_ROOT ?? tmpdir(), 'keys-')))

/** The runs of one tenant in memory, with real keys and the service's own handlers. */
export function worldOf(keys, policy, tenant = 'acme') {
  const sessions = new Map()
  const spent = new Map()
  const controls = { contained: {}, pins: new Map() }
  const read = async ({ run }) => ({ state: sessions.get(run)?.state ?? initialState(), keyVersion: 1 })
  const handlers = {
    A2A_SEND: sendHandler({ keys }, messageSend),
    A2A_RECEIVE: receiveHandler({ keys, runs: { read } }, messageReceive),
  }
  const open = (agent) => {
    const run = `run-${sessions.size}`
    const session = new Session(policy, { tenant, agent, run, controls, now: Date.parse('2027-01-01') }, spent)
    sessions.set(run, session)
    const hook = (name, body) => session.send(name, body, handlers[name])
    let calls = 0
    return Object.assign(session, {
      id: run,
      hook,
      call: (tool, args = {}) => hook('PRE_TOOL', { callId: `call-${calls++}`, tool, args }),
      mail: (to) => session.call('send_email', { to, body: 'hello' }),
      post: (to, message = 'hello', more = {}) => hook('A2A_SEND', { to, message, ...more }),
      receive: ({ envelope }, more = {}) => hook('A2A_RECEIVE', { envelope, ...more }),
    })
  }
  const start = async (agent, text = 'Get on with it', more = {}) => {
    const run = open(agent)
    await run.hook('USER_INPUT', { text, ...more })
    return run
  }
  /** A new run that has begun with a message from `sender`. */
  const child = async (sender, agent, delegate?) => {
    const run = open(agent)
    const answer = await run.receive(await sender.post(agent, 'hello', { delegate }))
    if (answer.verdict !== 'allow') throw new Error(codes(answer).join())
    return run
  }
  const freeze = (scope, target) => {
    controls.contained[scope] = new Map([[target, 'containment']])
  }
  return { open, start, child, freeze }
}
