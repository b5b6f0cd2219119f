import { CordonError, type ServiceName } from '@cordon/protocol'
import { type Msg, type NatsConnection, type RequestOptions, TimeoutError } from '@nats-io/transport-node'

/** A request to one of the fabric's own services. Getting no answer is a fault that names the service. */
export async function request(
  nats: NatsConnection,
  service: ServiceName,
  subject: string,
  body: Uint8Array,
  options: RequestOptions,
): Promise<Msg> {
  try {
    return await nats.request(subject, body, options)
  } catch (error) {
    const code = error instanceof TimeoutError ? 'timeout' : 'unavailable'
    throw new CordonError(code, `the ${service} service is unavailable`)
  }
}
