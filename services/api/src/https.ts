import { readFileSync } from 'node:fs'
import { createSecureContext } from 'node:tls'
import { CordonError } from '@cordon/protocol'
import type { Settings } from '@cordon/runtime'

/** What makes Fastify serve HTTPS, if a certificate is set. Half a setting never falls back to plain HTTP. */
export function httpsOptions({ tlsCert, tlsKey }: Settings): object {
  if (!tlsCert && !tlsKey) return {}
  if (!tlsCert || !tlsKey) throw new CordonError('invalid_setting', 'set both CORDON_TLS_CERT and CORDON_TLS_KEY')
  try {
    const https = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) }
    createSecureContext(https)
    return { https }
  } catch (cause) {
    throw new CordonError('invalid_setting', `CORDON_TLS_CERT and CORDON_TLS_KEY: ${(cause as Error).message}`)
  }
}
