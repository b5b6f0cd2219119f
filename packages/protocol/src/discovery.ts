import { homedir } from 'node:os'
import { join } from 'node:path'

/**
 * How clients on the same machine find a running `cordon up`. It writes this as JSON with mode 0600, replaces it
 * by a rename before the token expires, and removes it when it stops.
 */
export interface Discovery {
  http: string
  nats: string
  /** Only ever a `runtime` credential: whatever an agent finds by itself must not let it approve. */
  token: string
}

export function discoveryPath(env: NodeJS.ProcessEnv = process.env): string {
  return join(env.CORDON_HOME || join(homedir(), '.cordon'), 'local.json')
}
