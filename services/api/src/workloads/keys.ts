import { readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { guardedFetch } from '@cordon/outbound'
import { CordonError } from '@cordon/protocol'
import type { WorkloadIssuer } from '@cordon/runtime'
import { createLocalJWKSet, createRemoteJWKSet, customFetch, type JWTVerifyGetKey } from 'jose'
import { z } from 'zod'

const MAX_ANSWER_BYTES = 1024 * 1024
/** How soon a token with an unknown key may have the keys fetched again. */
const COOLDOWN_MS = 5000

/** An issuer's public keys. They are first fetched for its first token, so the API starts while the issuer is away. */
export function keysOf(source: WorkloadIssuer): JWTVerifyGetKey {
  if (source.jwks) return createLocalJWKSet(source.jwks)
  const home = new URL(source.jwksUrl ?? source.issuer)
  const get = getter(source, home)
  const fetchKeys = async (): Promise<Response> => {
    try {
      const keys = await get(source.jwksUrl ? home : await discoverKeys(source.issuer, get))
      return Response.json(z.object({ keys: z.array(z.looseObject({})) }).parse(keys))
    } catch (cause) {
      throw new CordonError('unavailable', `cannot fetch the keys of ${source.issuer}; see the API's log`, { cause })
    }
  }
  return createRemoteJWKSet(home, { [customFetch]: fetchKeys, cooldownDuration: COOLDOWN_MS })
}

type Get = (url: URL) => Promise<unknown>

async function discoverKeys(issuer: string, get: Get): Promise<URL> {
  const found = await get(new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`))
  return new URL(z.object({ issuer: z.literal(issuer), jwks_uri: z.string() }).parse(found).jwks_uri)
}

/** Only `home`, which the operator named, may be a private host, and only it is shown the API's own token. */
function getter({ caFile, tokenFile }: WorkloadIssuer, home: URL): Get {
  const send = guardedFetch({ allowHosts: [home.hostname], maxBytes: MAX_ANSWER_BYTES, ca: caFile && readCa(caFile) })
  return async (url) => {
    if (url.protocol !== home.protocol) throw new Error('jwks_uri has another scheme than the issuer')
    const token = tokenFile && url.origin === home.origin ? (await readFile(tokenFile, 'utf8')).trim() : undefined
    const response = await send(url, { redirect: 'error', headers: token ? { authorization: `Bearer ${token}` } : {} })
    const text = await response.text()
    if (!response.ok) throw new Error(`${url} answered ${response.status}`)
    return JSON.parse(text)
  }
}

function readCa(file: string): string {
  try {
    return readFileSync(file, 'utf8').trim()
  } catch (cause) {
    throw new CordonError('invalid_setting', `CORDON_WORKLOADS: cannot read ${file}`, { cause })
  }
}
