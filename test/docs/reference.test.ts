import { expect, test } from 'vitest'
import { PAGES } from './pages.ts'

test.each(Object.keys(PAGES))('docs/reference/%s.md is current; `npm run docs` rewrites it', async (name) => {
  await expect(PAGES[name]()).toMatchFileSnapshot(`../../docs/reference/${name}.md`)
})
