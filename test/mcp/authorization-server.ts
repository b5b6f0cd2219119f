import { once } from 'node:events'
import { createServer } from 'node:http'
import { exportJWK, generateKeyPair } from 'jose'
import Provider from 'oidc-provider'

export async function listen(handler) {
  const server = createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    server,
    origin: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  }
}

/** A real authorization server on loopback, which makes JWT access tokens for whatever resource is asked for. */
export async function startAuthorizationServer() {
  const { server, origin: issuer, stop } = await listen()
  const { privateKey } = await generateKeyPair('RS256', { extractable: true })
  const machine = (id) => ({
    client_id: id,
    client_secret: 'secret',
    grant_types: ['client_credentials'],
    response_types: [],
    redirect_uris: [],
  })
  const provider = new Provider(issuer, {
    clients: [machine('first'), machine('second')],
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ['cookie key'] },
    ttl: Object.fromEntries(
      ['AccessToken', 'ClientCredentials', 'RefreshToken', 'Grant', 'Interaction', 'Session'].map((kind) => [
        kind,
        3600,
      ]),
    ),
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      clientCredentials: { enabled: true },
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({ audience, scope: 'read write', accessTokenFormat: 'jwt' }),
      },
    },
  })
  const tokenRequests = []
  provider.on('grant.success', ({ oidc }) => tokenRequests.push({ ...oidc.params }))
  server.on('request', provider.callback())

  async function tokenFor(client_id, resource, scope) {
    const body = new URLSearchParams({ grant_type: 'client_credentials', resource, scope })
    const headers = { authorization: `Basic ${btoa(`${client_id}:secret`)}` }
    return (await (await fetch(`${issuer}/token`, { method: 'POST', body, headers })).json()).access_token
  }

  /** Signs in and consents as a browser would, and gives the redirect back to the client without following it. */
  async function consent(page) {
    const cookies = new Map()
    let request = { url: new URL(page) }
    while (request.url.origin === issuer) {
      const { url, body } = request
      const headers = { cookie: [...cookies.values()].join('; ') }
      const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' })
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0])
      const [location, html] = [response.headers.get('location'), await response.text()]
      const prompt = /name="prompt" value="(\w+)"/.exec(html)?.[1]
      if (!location && !prompt) throw new Error(html)
      request = location
        ? { url: new URL(location, url) }
        : { url, body: new URLSearchParams({ prompt, login: 'user', password: 'any' }) }
    }
    return request.url
  }

  return { issuer, tokenRequests, tokenFor, consent, stop }
}
