import { once } from 'node:events'
import { createServer } from 'node:http'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import Provider from 'oidc-provider'

export const CLIENT = { client_id: 'console', client_secret: 'a-secret-for-tests' }
const GROUPS = { member: ['staff', 'security'], outsider: ['staff'] }

/** A real OIDC provider on loopback. Its login page signs in whoever `account` names, at once. */
export async function startProvider(returnUrl: string) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const issuer = `http://127.0.0.1:${server.address().port}`
  const { privateKey } = await generateKeyPair('RS256', { extractable: true })
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [returnUrl] }],
    jwks: { keys: [{ ...(await exportJWK(privateKey)), kid: 'k1' }] },
    cookies: { keys: ['a-key-for-tests'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    claims: { profile: ['groups'], email: ['email', 'email_verified'] },
    ttl: { AccessToken: 600, IdToken: 600, Interaction: 600, Session: 600, Grant: 600, AuthorizationCode: 600 },
    findAccount: (_, accountId) => ({ accountId, claims: () => claimsOf(accountId) }),
  })
  const self = {
    issuer,
    account: 'member',
    /** An access token as RFC 9068 has it, under the provider's key unless another is given. */
    accessToken: (account: string, claims = {}, key = privateKey) =>
      new SignJWT({ iss: issuer, aud: 'cordon-api', exp: Date.now() / 1000 + 3600, ...claimsOf(account), ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: 'k1', typ: 'at+jwt' })
        .sign(key),
    stop: () => server.close().closeAllConnections(),
  }
  const logIn = async (request, response) => {
    const grant = new provider.Grant({ accountId: self.account, clientId: CLIENT.client_id })
    grant.addOIDCScope('openid profile email')
    const result = { login: { accountId: self.account }, consent: { grantId: await grant.save() } }
    await provider.interactionFinished(request, response, result)
  }
  const serve = provider.callback()
  server.on('request', (request, response) =>
    (request.url.startsWith('/interaction/') ? logIn : serve)(request, response),
  )
  return self
}

function claimsOf(sub: string) {
  return { sub, email: `${sub}@acme.example`, email_verified: true, groups: GROUPS[sub] }
}
