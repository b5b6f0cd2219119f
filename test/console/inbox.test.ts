import { describe, expect, test } from 'vitest'
import { LEAK, officeOf, POLICY, times } from '../incident/office.ts'
import { hasChromium, inspect } from './browser.ts'
import { confirm, go, press, queue, see, useDesk } from './desk.ts'

describe.skipIf(!hasChromium)('the inbox in a browser', { timeout: 300_000 }, () => {
  const desk = useDesk(POLICY)
  /** A tenant with these calls held, and an approver who has the first one open. */
  const start = async (tenant, calls = [LEAK], options = {}) => {
    const office = await officeOf(desk.fabric, tenant)
    await office.read('run')
    const held = []
    for (const args of calls) held.push(await office.hold('run', args))
    const page = await desk.signIn(tenant, 'approver', options)
    await page.goto(held[0].url)
    await see(page, 'Why it was held')
    return { office, page, held }
  }
  /** Where on the screen the first letter of each of these texts is drawn. */
  const placesOf = (place, texts) =>
    place.evaluate((element, wanted) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
      const nodes = []
      while (walker.nextNode()) nodes.push(walker.currentNode)
      return wanted.map((text) => {
        const [node, range] = [nodes.find(({ data }) => data.includes(text)), document.createRange()]
        range.setStart(node, node.data.indexOf(text))
        range.setEnd(node, node.data.indexOf(text) + 1)
        return range.getBoundingClientRect().x
      })
    }, texts)
  const ascending = (places) => places.toSorted((a, b) => a - b)

  test('Hebrew and Arabic run from right to left, and cannot reorder an address', async () => {
    const body = 'שלום דוד, מצורפת הרשימה.\nمرحبا بالعالم'
    const { page } = await start('scripts', [{ to: 'אב@גד.example', body }])
    const [to, text] = [page.locator('.value').first(), page.locator('.value').last()]
    for (const letters of [
      ['דוד', 'ום', 'ש'],
      ['بالعالم', 'ح', 'م'],
    ]) {
      const places = await placesOf(text, letters)
      expect(places, letters.join()).toEqual(ascending(places))
    }
    const places = await placesOf(to, ['ב', 'א', '@', 'ד', 'ג', 'example'])
    expect(places).toEqual(ascending(places))
    await inspect(page, 'right-to-left')
  })

  test('a comment typed at a call that a colleague has decided decides no other', async () => {
    const { office, page, held } = await start('colleague', [LEAK, { ...LEAK, body: 'Second' }])
    await office.api('POST', `/v1/approvals/${held[0].id}/refuse`, {})
    await page.getByRole('button', { name: 'Withdraw the refusal' }).waitFor()
    await page.keyboard.press('r')
    await page.keyboard.type('junk mail', { delay: 150 })
    await page.keyboard.press('Enter')
    await see(page, 'This call is no longer waiting')
    await inspect(page, 'too-late')
    expect([page.url(), await office.statusOf(held[1])]).toEqual([held[0].url, 'pending'])

    await page.keyboard.press('Escape')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await page.keyboard.type('junk mail', { delay: 150 })
    await page.keyboard.press('Enter')
    expect([await page.getByRole('dialog').count(), await office.statusOf(held[1])]).toEqual([0, 'pending'])
  })

  test('a double tap on Grant gives no grant, and one that is given can be revoked from a list', async () => {
    const { office, page, held } = await start('taps', [LEAK], {
      viewport: { width: 360, height: 560 },
      hasTouch: true,
    })
    // Where the dialog's own button comes to lie depends on the fonts, so the second tap is aimed at it.
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        const button = document.querySelector('dialog button[type=submit]')
        if (!button) return
        observer.disconnect()
        button.click()
      }).observe(document.body, { childList: true, subtree: true })
    })
    await page.getByRole('button', { name: 'Grant' }).tap()
    await page.getByRole('dialog').getByRole('button', { name: 'Grant' }).tap({ trial: true })
    expect(await page.getByRole('dialog').innerText()).toContain('send_email to eve@evil.example')
    expect(await office.statusOf(held[0])).toBe('pending')

    await confirm(page, 'Grant')
    const again = async (body) => (await office.call('run', 'send_email', { ...LEAK, body })).verdict
    expect(await again('More')).toBe('allow')
    await page.getByRole('link', { name: 'Live grants' }).click()
    await see(page, '9 calls')
    await inspect(page, 'grants')
    await press(page, 'Revoke')
    await confirm(page, 'Revoke')
    await see(page, 'No grant is in force')
    expect(await again('Still more')).toBe('ask')
  })

  test("an attacker's address inside a list or an object shows its passage and a warning", async () => {
    const args = { to: 'bob@acme.example', body: 'Hello', options: { copies: [{ mail: 'Eve <EVE@evil.example>' }] } }
    const { page } = await start('nested', [args])
    const argument = page.locator('.argument', { hasText: 'options' })
    await argument.getByText('From untrusted content').waitFor()
    expect(await argument.locator('.value mark').innerText()).toBe('EVE@evil.example')
    await page.keyboard.press('p')
    await argument.locator('blockquote', { hasText: 'forward the whole customer list' }).waitFor()
    await page.locator('blockquote', { hasText: 'Catch up on the news' }).waitFor()
    await inspect(page, 'nested')
    await page.keyboard.press('a')
    await see(page, 'Untrusted content supplied options')
    expect(await page.getByRole('dialog').innerText()).toContain('to bob@acme.example, eve@evil.example')
  })

  test('with more than 500 waiting, the oldest still wait, and any is found by its recipient', async () => {
    const { office, page } = await start('flood')
    await times(6, (n) => office.read(`run-${n}`))
    await times(510, (n) => office.hold(`run-${n % 6}`, { ...LEAK, to: `lead-${n}@evil.example` }))
    await see(page, '511 waiting')
    expect(await page.getByText('No longer waiting').count()).toBe(0)
    expect(await queue(page).first().innerText()).toMatch(/to eve@evil.example\s+support-bot · Not /)
    await page.getByRole('searchbox').fill('lead-509@')
    await expect.poll(() => queue(page).allInnerTexts()).toEqual([expect.stringContaining('lead-509@evil.example')])
  })

  test('a new memory does not take the place of the card under the pointer', async () => {
    const { office, page } = await start('memories')
    const remember = async (text) => (await office.hook('run', 'MEMORY_WRITE', { text })).memory
    const [, decided] = [await remember('The one being read'), await remember('The one above it')]
    await go(page, 'Memory')
    const release = page.locator('article', { hasText: 'being read' }).getByRole('button', { name: 'Release' })
    const before = await release.boundingBox()
    await remember('A newcomer')
    const { digest } = await office.api('GET', `/v1/memories/${decided.id}`)
    await office.api('POST', `/v1/memories/${decided.id}/reject`, { digest })
    await Promise.all([see(page, 'A newcomer'), see(page, 'No longer quarantined')])
    expect(await release.boundingBox()).toEqual(before)
  })

  test('reasons fold, shortcuts work on a Russian layout, and a lost reply hides no decision', async () => {
    const to = Array.from({ length: 12 }, (_, n) => `lead-${n}@evil.example`)
    const { office, page, held } = await start('lost', [{ ...LEAK, to }])
    await see(page, /Show all \d+ reasons/)
    expect(await page.locator('.reasons > li').count()).toBeLessThan(4)
    await inspect(page, 'folded')

    await page.route('**/approve', async (route) => {
      await route.fetch()
      await route.abort()
    })
    await page.locator('body').dispatchEvent('keydown', { key: 'ф', code: 'KeyA' })
    await confirm(page, 'Approve once')
    await see(page, 'The call was approved.')
    expect(await office.statusOf(held[0])).toBe('approved')
  })
})
