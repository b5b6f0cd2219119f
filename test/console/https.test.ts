import { join } from 'node:path'
import { startFabric } from '@cordon/test/fabric'
import { freePort, tempFolder } from '@cordon/test/processes'
import { expect, onTestFinished, test } from 'vitest'
import { provisionTls } from '../../packages/cli/src/provision/certificates.ts'
import { hasChromium, launch, visitor } from './browser.ts'
import { go, press, see } from './desk.ts'

test.skipIf(!hasChromium)(
  'over https, a link signs a browser in with a secure cookie, until it signs out',
  async () => {
    const [secrets, port] = [tempFolder(), await freePort()]
    await provisionTls(secrets, { api: ['localhost'], nats: ['localhost'], postgres: ['localhost'] }, undefined)
    const origin = `https://localhost:${port}`
    const env = {
      CORDON_PUBLIC_URL: origin,
      CORDON_TLS_CERT: join(secrets, 'api', 'tls.crt'),
      CORDON_TLS_KEY: join(secrets, 'api', 'tls.key'),
    }
    const [fabric, browser] = await Promise.all([startFabric({ port, env }), launch()])
    onTestFinished(() => Promise.all([browser.close(), fabric.stop()]))
    const { page, context, trouble } = await visitor(browser, [origin], { ignoreHTTPSErrors: true })

    const link = (await fabric.cli(['console', '--tenant', 'acme', '--role', 'admin'], { env })).stdout.trim()
    expect(link.startsWith(origin)).toBe(true)
    await page.goto(link)
    await go(page, 'Containments')
    await page.reload()
    await see(page, 'Nothing is contained')
    expect(await context.cookies()).toMatchObject([
      { name: expect.stringMatching(/^__Host-/), secure: true, httpOnly: true, sameSite: 'Strict' },
    ])

    await press(page, 'Sign out')
    await page.getByRole('heading', { name: 'Sign in' }).waitFor()
    expect([await context.cookies(), trouble]).toEqual([[], []])
  },
)
