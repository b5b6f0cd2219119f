import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { BIN, tempFolder } from '@cordon/test/processes'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { decide, taintedRun, withDeployment } from '../deployment.ts'
import { check, figureOf, interleave, load } from '../measure.ts'
import type { Row } from '../rows.ts'
import { policyWith } from '../workload.ts'

const CALLS = 1000
const SERVER = { command: process.execPath, args: [join(BIN, '../../test/mcp/servers/fixture.js')] }
const policy = { 'cordon.yaml': policyWith(10), 'mcp.yaml': 'tools: { fixture/test_simple_text: { sink: NONE } }' }

async function clientOf(server: ConstructorParameters<typeof StdioClientTransport>[0]): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1' })
  await client.connect(new StdioClientTransport(server))
  return client
}

export function gateway(): AsyncGenerator<Row> {
  return withDeployment({ policy }, async function* (deployment) {
    const cwd = tempFolder({ 'mcp-servers.json': JSON.stringify({ mcpServers: { fixture: SERVER } }) })
    const envOf = async (role: 'admin' | 'runtime') => ({
      CORDON_URL: deployment.http,
      CORDON_TOKEN: await deployment.token({ role }),
    })
    check(
      spawnSync(process.execPath, [BIN, 'pins', 'review', '--yes'], { cwd, env: await envOf('admin') }).status,
      0,
      'review',
    )
    const direct = await clientOf(SERVER)
    const through = await clientOf({ command: process.execPath, args: [BIN, 'mcp'], cwd, env: await envOf('runtime') })
    const cordon = await deployment.client('http')
    const median = (request: (n: number) => Promise<unknown>) => async () => (await load(CALLS, 1, request)).p50
    const calling = (client: Client) =>
      median(async () => check((await client.callTool({ name: 'test_simple_text' })).isError, undefined, 'isError'))
    const rounds = await interleave({
      direct: calling(direct),
      through: calling(through),
      decision: () => taintedRun(cordon).then((run) => median((n) => decide(run, n))()),
    })
    await Promise.all([direct.close(), through.close()])
    yield {
      measure: 'What `cordon mcp` adds to a call, with its two hooks',
      unit: 'ms',
      figure: figureOf(rounds.through.map((time, round) => time - (rounds.direct[round] as number))),
      against: { name: 'one decision over HTTP', figure: figureOf(rounds.decision) },
      target: { atMost: 3 },
    }
  })
}
