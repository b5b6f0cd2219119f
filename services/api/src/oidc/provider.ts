import { guardedFetch } from '@cordon/outbound'
import { CordonError, type Person, SIGN_IN_PATHS } from '@cordon/protocol'
import type { Fabric, Settings } from '@cordon/runtime'
import { createRemoteJWKSet, customFetch, errors, type JWTVerifyGetKey, jwtVerify } from 'jose'
import { LRUCache } from 'lru-cache'
import * as oidc from 'openid-client'
import { type Claims, personOf } from './access.ts'

const REDISCOVER_MS = 3_600_000
const MAX_ANSWER_BYTES = 1024 * 1024

/** What a browser keeps while its person is at the provider. */
export type Attempt = { state: string; nonce: string; verifier: string }

interface Discovered {
  config: oidc.Configuration
  keys: JWTVerifyGetKey
}

/** The company's OIDC provider. It is first asked when someone signs in, so that agents never depend on it. */
export class Provider {
  readonly #fabric: Fabric
  readonly #discovered: LRUCache<string, Discovered>

  constructor(fabric: Fabric) {
    checkSettings(fabric.settings)
    this.#fabric = fabric
    const fetchMethod = (issuer: string): Promise<Discovered> => discover(new URL(issuer), fabric.settings)
    this.#discovered = new LRUCache({ max: 1, ttl: REDISCOVER_MS, fetchMethod })
  }

  /** Where to send a person, for the authorization code flow with PKCE. */
  async start(): Promise<{ url: string; attempt: Attempt }> {
    const { config } = await this.#discover()
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() }
    const url = oidc.buildAuthorizationUrl(config, {
      redirect_uri: this.#returnUrl().href,
      scope: this.#fabric.settings.oidcScopes,
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    })
    return { url: url.href, attempt }
  }

  /** Who signed in, from the query with which the provider sent them back. */
  async finish(attempt: Attempt, query: string): Promise<Person> {
    const { config } = await this.#discover()
    const url = Object.assign(this.#returnUrl(), { search: query })
    const claims = await redeem(config, url, attempt).catch((cause: Error & { error?: string }) => {
      // The error itself can hold tokens.
      this.#fabric.log.warn({ problem: cause.message, error: cause.error }, 'a sign-in through OIDC failed')
      throw new CordonError('unauthenticated', 'the provider did not confirm the sign-in')
    })
    return this.#personOf(claims)
  }

  /** Whom one of the provider's access tokens stands for. */
  async verify(token: string): Promise<Person> {
    const { oidcAudience: audience } = this.#fabric.settings
    if (!audience)
      throw new CordonError('unauthenticated', "the provider's tokens are not taken without CORDON_OIDC_AUDIENCE")
    const { config, keys } = await this.#discover()
    const checks = { issuer: config.serverMetadata().issuer, audience, requiredClaims: ['exp', 'sub'] }
    const { payload } = await jwtVerify(token, keys, checks).catch((cause: unknown) => {
      if (cause instanceof CordonError) throw unreachable(cause)
      const problem = cause instanceof errors.JWTExpired ? 'has expired' : 'was not issued by the provider for this API'
      throw new CordonError('unauthenticated', `the token ${problem}`)
    })
    return this.#personOf(payload)
  }

  #discover(): Promise<Discovered> {
    return this.#discovered.forceFetch(this.#fabric.settings.oidcIssuer as string).catch((cause: Error) => {
      this.#fabric.log.warn({ err: cause }, 'cannot discover the OIDC provider')
      throw unreachable(cause)
    })
  }

  #personOf(claims: Claims): Person {
    const { oidcRules = [], oidcNameClaim } = this.#fabric.settings
    return personOf(claims, oidcRules, oidcNameClaim)
  }

  #returnUrl(): URL {
    return new URL(SIGN_IN_PATHS.oidcReturn, this.#fabric.settings.publicUrl)
  }
}

function checkSettings({ oidcRules, oidcClientId, oidcAudience, oidcScopes, publicUrl }: Settings): void {
  const problem = [
    !oidcRules && 'CORDON_OIDC_RULES must say who gets which tenant and role',
    !oidcClientId && !oidcAudience && 'set CORDON_OIDC_CLIENT_ID for the console, or CORDON_OIDC_AUDIENCE for the API',
    oidcClientId === oidcAudience && 'CORDON_OIDC_AUDIENCE must differ from the client id, or ID tokens would pass',
    oidcClientId && !publicUrl && 'CORDON_PUBLIC_URL must say where the provider sends people back',
    !oidcScopes.split(' ').includes('openid') && 'CORDON_OIDC_SCOPES must hold openid, with spaces between scopes',
  ].find(Boolean)
  if (problem) throw new CordonError('invalid_setting', problem)
}

async function discover(issuer: URL, { oidcClientId = 'cordon', oidcClientSecret }: Settings): Promise<Discovered> {
  const send = guardedFetch({ allowHosts: [issuer.hostname], maxBytes: MAX_ANSWER_BYTES })
  const authentication = oidcClientSecret ? oidc.ClientSecretBasic(oidcClientSecret) : oidc.None()
  const config = await oidc.discovery(issuer, oidcClientId, undefined, authentication, {
    [oidc.customFetch]: send as oidc.CustomFetch,
    // The settings let only a loopback issuer be plain HTTP.
    execute: [oidc.enableNonRepudiationChecks, ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [])],
  })
  const keysUrl = new URL(config.serverMetadata().jwks_uri ?? '')
  if (keysUrl.protocol !== issuer.protocol) throw new Error('jwks_uri has another scheme than the issuer')
  return { config, keys: createRemoteJWKSet(keysUrl, { [customFetch]: send }) }
}

async function redeem(config: oidc.Configuration, url: URL, { state, nonce, verifier }: Attempt): Promise<Claims> {
  const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier }
  const tokens = await oidc.authorizationCodeGrant(config, url, checks)
  const identity = tokens.claims() as oidc.IDToken
  // Many providers keep groups and addresses out of the ID token.
  if (!config.serverMetadata().userinfo_endpoint) return identity
  return { ...(await oidc.fetchUserInfo(config, tokens.access_token, identity.sub)), ...identity }
}

function unreachable(cause: unknown): CordonError {
  return new CordonError('unavailable', "the OIDC provider does not answer as it should; see the API's log", { cause })
}
