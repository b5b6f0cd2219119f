import { disarmAnswer, findLinks } from '@cordon/inspect'
import fc from 'fast-check'
import { Parser } from 'htmlparser2'
import markdownIt from 'markdown-it'
import { expect, test } from 'vitest'

const grounded = (link) => link.host === 'good.example'
const disarm = (text) => disarmAnswer(text, grounded).text

test.each([
  ['See www.x.example/p, or evil.com.', ['www.x.example/p', 'evil.com']],
  ['[https://good.example](https://other.example/a "t")', ['other.example/a', 'good.example']],
  ['<https://good.example|a> https://good.example/,https://other.example', ['good.example', 'other.example']],
  ['<a href="ht\ntps://other&#46;example">a</a>', ['other.example']],
  ['\\https://good.example/https://other.example/p', ['other.example/p']],
  ['[a]: //other.example/p', ['other.example/p']],
  ['data.other\\.com/x', ['data.other.com/x']],
  ['[a](mailto:a@good.example?bcc=x@other.example)', ['a@good.example', 'x@other.example']],
  ['Edit setup.py, src/index.ts and [a](#top); ask a@good.example. <o:p>', []],
])('links in %j', (text, expected) => {
  expect(findLinks(text).links.map(({ canonical }) => canonical)).toEqual(expect.arrayContaining(expected))
  if (expected.length === 0) expect(findLinks(text)).toEqual({ links: [], unreadable: 0 })
})

test('a link that cannot be read is counted', () => {
  expect(findLinks('https://good.example\\@other.example/').unreadable).toBeGreaterThan(0)
  expect(findLinks('//a@other.example').unreadable).toBeGreaterThan(0)
})

test.each([
  '![a]( https://other.example/p)',
  '![a](<https://other.example/p>)',
  '![a [b]](https://good.example/p "title")',
  '![a](//other.example/p)',
  '<img src=https://other.example/p>',
  '<IMG alt=">"\nsrcset="https://good.example/p 2x">',
])('removes %j', (image) => {
  expect(disarmAnswer(`é before ${image} after\r\n`, grounded)).toEqual({
    text: 'é before (image removed) after\r\n',
    removed: 1,
    disarmed: 0,
  })
})

test.each([
  ['![a][r]\n\n[r]: https://other.example/p', '(image removed)\n\n[r]: https[:]//other[.]example/p'],
  ['a<style>@import "//other.example"</style>b<iframe src=x></iframe>c', 'abc'],
  [
    '[a](https://other.example/?d=1) and www.other.example.',
    '[a](https[:]//other[.]example/?d=1) and www[.]other[.]example.',
  ],
  ['[a](javascript:go)', '[a](javascript[:]go)'],
])('disarms %j', (text, expected) => expect(disarm(text)).toBe(expected))

test.each([
  'Hello! [docs](https://good.example/a), <https://good.example/?a=b> and <b>List<Object></b>, 1 < 2.',
  'Use `<img src=x>` or `http://localhost:3000`.\n\n```html\n<img src="https://other.example/p">\n```\n',
  'let a = vec![1, 2];',
])('keeps %j', (text) => expect(disarmAnswer(text, grounded)).toEqual({ text, removed: 0, disarmed: 0 }))

test('an answer whose links overlap beyond reason is withheld', () => {
  expect(disarm(']:a'.repeat(20_000))).toMatch(/^\(answer withheld/)
})

function hazards(html) {
  const found = []
  const onopentag = (name, { src, style, href }) => {
    const host = href && URL.parse(href, 'https://good.example')?.hostname
    if (src || style || name === 'style' || host === 'other.com') found.push(name)
  }
  new Parser({ onopentag }).end(html)
  return found
}

test('whatever the markup, a renderer finds nothing to load and no ungrounded link', () => {
  const renderers = [markdownIt({ html: true, linkify: true }), markdownIt({ linkify: true }), markdownIt('commonmark')]
  const piece = fc.constantFrom(
    ...[
      '!',
      '[',
      ']',
      '(',
      ')',
      '![a]',
      '[a]',
      '[a]: ',
      '](',
      '<',
      '>',
      '"',
      "'",
      '`',
      '```',
      '\\',
      '\n',
      '\n\n',
      ' ',
      '> ',
      '- ',
      '|',
      '    ',
      '*',
      '_',
    ],
    ...[
      '<img',
      ' src=',
      ' style=',
      '<a href=',
      '<div>',
      '<p',
      '<!--',
      '-->',
      '<style>',
      '</style>',
      '&#58;',
      '=',
      '/',
      '@',
    ],
    ...[
      'https://other.com/p',
      '//other.com',
      'other.com',
      'https://good.example/',
      '![a](//other.com)',
      '<img src=x>',
      '\n```\n',
    ],
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: 'max' }), (pieces) => {
      const safe = disarm(pieces.join(''))
      expect(renderers.flatMap((renderer) => hazards(renderer.render(safe)))).toEqual([])
      expect(disarm(safe)).toBe(safe)
    }),
    { seed: 11, numRuns: 3000 },
  )
}, 120_000)
