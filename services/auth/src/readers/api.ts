import { CordonError, EVENT_STREAM } from '@cordon/protocol'
import type { TenantConsumers } from './consumers.ts'

type Route = (consumers: TenantConsumers, name: string | undefined, body: unknown) => Promise<object>

const create: Route = (consumers, name, body) => consumers.create(name, body)

/** The part of the JetStream API that a reader has, by the subject that follows the prefix. */
const ROUTES: [string, Route][] = [
  ['INFO', async () => ({ streams: 1, consumers: 0, limits: {}, api: { total: 0, errors: 0 } })],
  ['STREAM.NAMES', async () => page('stream_names', 'streams', [EVENT_STREAM])],
  [`STREAM.INFO.${EVENT_STREAM}`, (consumers) => consumers.stream()],
  [`CONSUMER.CREATE.${EVENT_STREAM}`, create],
  [`CONSUMER.DURABLE.CREATE.${EVENT_STREAM}`, create],
  [`CONSUMER.INFO.${EVENT_STREAM}`, (consumers, name) => consumers.info(name)],
  [`CONSUMER.DELETE.${EVENT_STREAM}`, (consumers, name) => consumers.delete(name)],
  [`CONSUMER.NAMES.${EVENT_STREAM}`, async (consumers) => page('consumer_names', 'consumers', await consumers.names())],
  [`CONSUMER.LIST.${EVENT_STREAM}`, list],
]

export function answerRequest(consumers: TenantConsumers, request: string, body: unknown): Promise<object> {
  const [start, route] = ROUTES.find(([start]) => `${request}.`.startsWith(`${start}.`)) ?? []
  if (!start || !route) throw new CordonError('forbidden', `a reader can only use pull consumers on ${EVENT_STREAM}`)
  const [name] = request.slice(start.length + 1).split('.')
  // A client that names no consumer expects the server to.
  return route(consumers, name || crypto.randomUUID(), body)
}

async function list(consumers: TenantConsumers): Promise<object> {
  return page(
    'consumer_list',
    'consumers',
    await Promise.all((await consumers.names()).map((name) => consumers.info(name))),
  )
}

function page(kind: string, field: string, items: unknown[]): object {
  return {
    type: `io.nats.jetstream.api.v1.${kind}_response`,
    total: items.length,
    offset: 0,
    limit: 1024,
    [field]: items,
  }
}
