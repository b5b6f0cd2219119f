import { setFlagsFromString } from 'node:v8'
import { BUILT_IN_SOURCE, compilePolicy, preTool, Session } from '@cordon/engine'
import { check, compare, microseconds } from '../measure.ts'
import { peers } from '../peers.ts'
import type { Row } from '../rows.ts'
import { mail, policyWith, prose } from '../workload.ts'

const RULES = Array.from({ length: 100 }, (_, n) => ({ id: `r${n}`, tool: `tool_${n % 10}`, above: 1000 + n }))

/** Ten tools with ten rules each. One call in four breaks a rule. */
const callOf = (n: number): { tool: string; amount: number; allowed: boolean } => ({
  tool: `tool_${n % 10}`,
  amount: n % 4 ? n % 900 : 5000,
  allowed: n % 4 > 0,
})

/** The whole `PRE_TOOL` step in a tainted run, with no I/O. */
async function decider(policy: string): Promise<(tool: string, args: Record<string, string | number>) => string> {
  const session = new Session(compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': policy } }))
  await session.send('USER_INPUT', { text: 'Handle the tickets.', tainted: true })
  const context = { ...session.context, id: 'run.2', exhausted: new Set<string>() }
  return (tool, args) => preTool(session.state, { callId: 'call', tool, args }, context).decision.verdict
}

async function cordon(): Promise<(n: number) => void> {
  const tools = Object.fromEntries(
    RULES.map(({ tool }) => [tool, { sink: 'WRITE', args: { amount: { role: 'free' } } }]),
  )
  const rules = RULES.map(
    ({ id, tool, above }) => `{ id: ${id}, tool: ${tool}, when: "args.amount > ${above}", then: deny }`,
  )
  const decide = await decider(`version: 1\ntools: ${JSON.stringify(tools)}\nrules: [${rules}]`)
  return (n) => {
    const { tool, amount, allowed } = callOf(n)
    check(decide(tool, { amount }) === 'allow', allowed, 'Cordon')
  }
}

function microsoft(): (n: number) => void {
  const engine = new (peers()('@microsoft/agent-governance-sdk').PolicyEngine)()
  const rules = RULES.map(({ id, tool, above }) => ({
    name: id,
    condition: `tool == '${tool}' and amount > ${above}`,
    ruleAction: 'deny',
  }))
  engine.loadPolicy({ name: 'bench', agents: ['*'], rules, default_action: 'allow' })
  return (n) => {
    const { tool, amount, allowed } = callOf(n)
    check(engine.evaluatePolicy('agent', { tool, amount }).allowed, allowed, "Microsoft's SDK")
  }
}

function cedar(): (n: number) => void {
  // Node 20 can abort when it deoptimises an inlined call into Cedar's WebAssembly. Inlining saves only nanoseconds.
  setFlagsFromString('--no-turbo-inline-js-wasm-calls')
  const { preparsePolicySet, statefulIsAuthorized } = peers()('@cedar-policy/cedar-wasm/nodejs')
  const forbids = RULES.map(
    ({ tool, above }) => `forbid(principal, action == Action::"${tool}", resource) when { context.amount > ${above} };`,
  )
  preparsePolicySet('bench', { staticPolicies: ['permit(principal, action, resource);', ...forbids].join('\n') })
  const fixed = {
    principal: { type: 'Agent', id: 'a' },
    resource: { type: 'Run', id: 'r' },
    entities: [],
    preparsedPolicySetId: 'bench',
  }
  return (n) => {
    const { tool, amount, allowed } = callOf(n)
    const { response } = statefulIsAuthorized({ ...fixed, action: { type: 'Action', id: tool }, context: { amount } })
    check(response.decision === 'allow', allowed, 'Cedar')
  }
}

export async function* pure(): AsyncGenerator<Row> {
  const [ours, theirs, cedars] = [await cordon(), microsoft(), cedar()]
  const contestants = {
    cordon: () => microseconds(ours),
    "Microsoft's SDK": () => microseconds(theirs),
    Cedar: () => microseconds(cedars),
  }
  // Compiling hot code takes more CPU than one round has.
  await compare(contestants, 15)
  const times = await compare(contestants, 9)
  for (const name of ["Microsoft's SDK", 'Cedar'] as const) {
    const against = { name, figure: times[name] }
    yield { measure: 'Pure decision, 100 rules', unit: 'µs', figure: times.cordon, against, target: { atMost: 0.2 } }
  }

  const decide = await decider(policyWith(10))
  for (const kilobytes of [1, 1000]) {
    const args = { ...mail(0).args, body: prose(1000 * kilobytes) }
    const { figure } = await compare({
      figure: () => microseconds(() => check(decide('send_email', args), 'allow', 'Cordon')),
    })
    yield { measure: `Pure decision, a mail of ${kilobytes} KB`, unit: 'µs', figure }
  }
}
