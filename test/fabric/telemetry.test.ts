import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { connect } from '@cordon/sdk'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { trace } from '@opentelemetry/api'
import { NodeSDK, tracing } from '@opentelemetry/sdk-node'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { mailTo, POLICY } from './support-desk.ts'

describe.skipIf(!hasPostgres)('telemetry', () => {
  const spans = []
  const collector = createServer(async (request, response) => {
    const { resourceSpans = [] } = JSON.parse(await text(request))
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)))
    response.end('{}')
  })
  const agentSdk = new NodeSDK({
    traceExporter: new tracing.InMemorySpanExporter(),
    autoDetectResources: false,
    metricReaders: [],
    logRecordProcessors: [],
  })
  let cluster

  /** Sends a hook inside a span of the agent's own. */
  const sendTraced = (transport) =>
    trace.getTracer('agent').startActiveSpan('agent', async (span) => {
      const cordon = connect({ url: cluster[transport], token: await cluster.token(), deadlineMs: 60_000 })
      const answer = await cordon.run(crypto.randomUUID()).hook('PRE_TOOL', mailTo('drop@other.example'))
      await cordon.close()
      return { ...span.spanContext(), answer }
    })
  const chainFrom = (parent) =>
    spans
      .filter(({ parentSpanId }) => parentSpanId === parent)
      .flatMap(({ name, spanId }) => [name, ...chainFrom(spanId)])

  beforeAll(async () => {
    await once(collector.listen(0, '127.0.0.1'), 'listening')
    agentSdk.start()
    const endpoint = `http://127.0.0.1:${collector.address().port}`
    const env = {
      OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '100',
    }
    cluster = await startCluster({ policy: POLICY, services: ['policy'], env })
  })
  afterAll(async () => {
    await cluster?.stop()
    await agentSdk.shutdown()
    collector.close()
  })

  test.each([
    ['nats', ['PRE_TOOL', 'commit']],
    ['http', ['POST /v1/runs/:run/hooks/PRE_TOOL', 'PRE_TOOL', 'commit']],
  ])('one trace leads from the agent over %s to the commit', async (transport, chain) => {
    const { spanId, answer } = await sendTraced(transport)
    await expect.poll(() => chainFrom(spanId)).toEqual(chain)
    expect(JSON.stringify(spans)).toContain(answer.decisionId)
    expect(JSON.stringify(spans)).not.toContain('drop@')
  })

  test('a service counts its verdicts, and the public port does not show them', async () => {
    await sendTraced('nats')
    const { http } = JSON.parse(/^\{"http".*/m.exec(cluster.part('policy').output)[0])
    expect(await (await fetch(`${http}/metrics`)).text()).toMatch(
      /^cordon_verdicts_total\{hook="PRE_TOOL",verdict="ask"\} [1-9]/m,
    )
    expect((await cluster.api(undefined, 'GET', '/metrics')).status).toBe(404)
  })

  test("a fault's log line names its trace", async () => {
    await cluster.part('postgres').stop()
    const { traceId, answer } = await sendTraced('http')
    expect(answer.verdict).toBe('deny')
    await expect.poll(() => cluster.part('policy').output).toContain(`"trace_id":"${traceId}"`)
  })
})
