import { BUILT_IN_SOURCE, compilePolicy, Session } from '../src/index.ts'

export const EXAMPLE = `
version: 1
mode: enforce
audiences:
  company: ["*@acme.example", "acme.example", "*.acme.example"]
  workspace: ["/srv/project/**"]
known: [company, workspace]
tools:
  read_ticket:
    sink: NONE
    result:
      format: json
      trust: UNTRUSTED_EXTERNAL
      data: INTERNAL
      readers: [company]
      records: { "$.requester.email": email }
  send_email:
    sink: SEND
    args:
      to: { role: destination, kind: email }
      bcc: { role: destination, kind: email }
      body: { role: content }
  delete_file:
    sink: DELETE
    requestedBy: [delete, remove]
    args: { path: { role: target, kind: path } }
  deploy: { sink: EXECUTE, approval: always }
  read_page: { sink: NONE, result: { data: PUBLIC } }
  fetch: { sink: FETCH, args: { url: { role: destination, kind: url } }, result: { data: PUBLIC } }
`

/** The example policy, with `more` as a second file. */
export function policyOf(more = '', source = {}) {
  return compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': EXAMPLE, 'more.yaml': more }, ...source })
}

/** A run whose calls get ids by themselves. */
export class Run extends Session {
  #calls = 0

  call(tool, args = {}, extra = {}) {
    return this.send('PRE_TOOL', { callId: `call-${++this.#calls}`, tool, args, ...extra })
  }

  /** The verdict and then the reason codes, as one line. */
  async verdict(tool, args = {}, extra = {}) {
    const { verdict, reasons } = await this.call(tool, args, extra)
    return [verdict, ...new Set(reasons.map(({ code }) => code))].join(' ')
  }

  /** An allowed call and its result. */
  async read(tool, args, result, extra = {}) {
    const answer = await this.call(tool, args)
    if (answer.verdict !== 'allow') throw new Error(`${tool} was held: ${JSON.stringify(answer.reasons)}`)
    return this.send('POST_TOOL', { callId: `call-${this.#calls}`, result, ...extra })
  }
}

export async function start(prompt, policy = policyOf(), input = {}) {
  const run = new Run(policy)
  await run.send('USER_INPUT', { text: prompt, ...input })
  return run
}

/** A run that has read a public page with this text. */
export async function tainted(prompt, policy = policyOf(), page = 'a page', input = {}) {
  const run = await start(prompt, policy, input)
  await run.read('read_page', {}, page)
  return run
}
