import { natsServerConfig } from '@cordon/runtime'
import { natsConfigText } from '../nats/server.ts'

const ROUTE_PORT = 6222
const TLS = { cert_file: 'tls.crt', key_file: 'tls.key' }

interface Topology {
  nodes: string[]
  routePassword: string
  hasTls: boolean
}

/**
 * One configuration for every node. What differs between them comes from `NATS_*` variables, and paths are relative to
 * the folder that it is in.
 */
export function nodeConfig(keys: string, topology: Topology): string {
  const config = {
    server_name: '$NATS_NAME',
    listen: '$NATS_LISTEN',
    http: '$NATS_MONITOR',
    jetstream: { store_dir: '$NATS_STORE' },
    ...(topology.hasTls && { tls: TLS }),
    ...(topology.nodes.length > 1 && { cluster: clusterOf(topology) }),
    ...natsServerConfig(keys),
  }
  // NATS expands a variable only outside quotes.
  return natsConfigText(config).replace(/"(\$NATS_\w+)"/g, '$1')
}

function clusterOf({ nodes, routePassword: password, hasTls }: Topology): object {
  return {
    name: 'cordon',
    listen: '$NATS_CLUSTER',
    // A route passes by every permission, so it needs a login of its own.
    authorization: { user: 'route', password, timeout: 8 },
    routes: nodes.map((node) => `nats://route:${password}@${node}:${ROUTE_PORT}`),
    // The nodes' own addresses are of no use to a client outside their network.
    no_advertise: true,
    ...(hasTls && { tls: { ...TLS, ca_file: 'ca.crt' } }),
  }
}
