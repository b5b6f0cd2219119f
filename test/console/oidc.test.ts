import { PROOF_HEADER } from '@cordon/protocol'
import { startFabric } from '@cordon/test/fabric'
import { freePort } from '@cordon/test/processes'
import { generateKeyPair, UnsecuredJWT } from 'jose'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { LEAK, POLICY, sceneOf } from '../incident/scene.ts'
import { hasChromium, launch, visitor } from './browser.ts'
import { CLIENT, startProvider } from './identity-provider.ts'

let fabric
let provider

beforeAll(async () => {
  const port = await freePort()
  const http = `http://127.0.0.1:${port}`
  provider = await startProvider(`${http}/console/callback`)
  const env = {
    CORDON_PUBLIC_URL: http,
    CORDON_OIDC_ISSUER: provider.issuer,
    CORDON_OIDC_CLIENT_ID: CLIENT.client_id,
    CORDON_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    CORDON_OIDC_AUDIENCE: 'cordon-api',
    CORDON_OIDC_NAME_CLAIM: 'email',
    CORDON_OIDC_RULES: JSON.stringify([{ claims: { groups: 'security' }, tenant: 'acme', role: 'approver' }]),
  }
  fabric = await startFabric({ policy: POLICY, port, env })
})
afterAll(async () => {
  await fabric?.stop()
  provider?.stop()
})

const caller = async (token) => fabric.api(await token, 'GET', '/v1/caller')

test("the provider's access token opens the API in the role of its rule, whatever else it claims", async () => {
  const token = await provider.accessToken('member', { role: 'runtime', tenant: 'rival' })
  expect((await caller(token)).body).toEqual({
    tenant: 'acme',
    role: 'approver',
    subject: 'member@acme.example',
    credential: 'oidc:member',
  })
  expect((await fabric.cli(['approvals', 'list'], { token })).code).toBe(0)
  expect((await fabric.api(token, 'GET', '/v1/runs')).status).toBe(403)
  expect((await fabric.api(token, 'POST', '/v1/runs/r/hooks/USER_INPUT', { text: '' })).status).toBe(401)
  await expect(fabric.connect(token)).rejects.toThrow(/authoriz/i)
  expect((await caller(provider.accessToken('outsider'))).status).toBe(403)
})

test('a token of another audience, issuer or key is refused, and so is an expired or revoked one', async () => {
  const wrong = [
    ...[{ aud: CLIENT.client_id }, { iss: `${provider.issuer}/other` }, { exp: 1 }, { exp: undefined }].map((claims) =>
      provider.accessToken('member', claims),
    ),
    provider.accessToken('member', {}, (await generateKeyPair('RS256')).privateKey),
    new UnsecuredJWT({
      iss: provider.issuer,
      aud: 'cordon-api',
      sub: 'member',
      groups: 'security',
      exp: 2 ** 32,
    }).encode(),
  ]
  for (const token of wrong) expect((await caller(token)).status).toBe(401)

  const leaver = await provider.accessToken('member', { sub: 'leaver' })
  expect((await caller(leaver)).status).toBe(200)
  await fabric.cli(['freeze', '--credential', 'oidc:leaver'], { token: await fabric.token({ role: 'admin' }) })
  expect((await caller(leaver)).status).toBe(401)
})

describe.skipIf(!hasChromium)('in a browser', () => {
  let browser
  beforeAll(async () => {
    browser = await launch()
  })
  afterAll(() => browser?.close())

  const arriveAs = async (account, url = fabric.http) => {
    provider.account = account
    const visit = await visitor(browser, [fabric.http, provider.issuer])
    await visit.page.goto(url)
    return {
      ...visit,
      signIn: () => visit.page.getByRole('button', { name: 'Sign in with your company account' }).click(),
    }
  }

  test('a person follows an approval link, signs in, and approves under their own name', async () => {
    const scene = await sceneOf(fabric, 'acme')
    await scene.poison('run')
    const { approval } = await scene.call('run', 'send_email', LEAK)
    const { page, signIn, trouble } = await arriveAs('member', approval.url)
    await signIn()
    await page.getByRole('button', { name: 'Approve' }).click()
    expect(page.url()).toBe(approval.url)
    await page.getByRole('button', { name: 'Approve once' }).click()
    await expect
      .poll(() => scene.api('GET', `/v1/approvals/${approval.id}`))
      .toMatchObject({ approvedBy: ['member@acme.example'] })
    expect(trouble).toEqual([])
  })

  test('a person whom no rule names gets no session', async () => {
    const { page, context, signIn } = await arriveAs('outsider')
    await signIn()
    await page.getByText('Your account has no role here').waitFor()
    expect((await context.cookies()).filter(({ name }) => name.startsWith('cordon'))).toEqual([])
  })

  test("the provider's answer is good only in the browser that asked for it", async () => {
    const [asker, other] = [await arriveAs('member'), await arriveAs('member')]
    const post = (visit, path, data) =>
      visit.context.request.post(fabric.http + path, { headers: { [PROOF_HEADER]: '-' }, data })
    const { url } = await (await post(asker, '/auth/oidc/start', {})).json()
    expect(new URL(url).searchParams.get('code_challenge_method')).toBe('S256')
    const answer = { secret: new URL((await asker.context.request.get(url)).url()).search }

    expect((await post(other, '/auth/oidc/finish', answer)).status()).toBe(401)
    await post(other, '/auth/oidc/start', {})
    expect((await post(other, '/auth/oidc/finish', answer)).status()).toBe(401)
    expect((await post(asker, '/auth/oidc/finish', answer)).status()).toBe(200)
    expect((await post(asker, '/auth/oidc/finish', answer)).status()).toBe(401)
  })
})
