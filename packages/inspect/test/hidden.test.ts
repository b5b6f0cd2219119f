import { escapeControls, findHidden, removeHidden, removeHiddenHtml } from '@cordon/inspect'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const tags = (text) => text.replace(/./g, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)))

test.each([
  'کتاب\u200cخانه '.repeat(35),
  'क्\u200dष',
  '👩\u200d💻 👩🏽\u200d💻 ❤\ufe0f 🏳\ufe0f\u200d🌈 1\ufe0f\u20e3',
  `🏴${tags('gbwls')}\u{e007f}`,
  'Перевір, будь ласка, п’ять рахунків і надішли звіт',
  '请总结这份报告，谢谢。葛\u{e0100}',
  'שלום\u200f (hello)',
  '\ufeffname,total',
])('keeps %j', (text) => expect(removeHidden(text)).toEqual({ text, findings: [] }))

test.each([
  [`a${tags('hello')}b`, 'ab', 'tag-characters'],
  [`🏴${tags('hello')}\u{e007f}`, '🏴', 'tag-characters'],
  ['葛\u{e0100}\u{e0151}\u{e01ef}', '葛', 'variation-selectors'],
  ['a\u3164b', 'ab', 'invisible-characters'],
  ['pass\u200dword', 'password', 'invisible-characters'],
  ['ک\u200c\u200c\u200dخ', 'کخ', 'invisible-characters'],
  ['a\u202eb', 'ab', 'direction-controls'],
])('cleans %j', (text, clean, type) => expect(removeHidden(text)).toMatchObject({ text: clean, findings: [{ type }] }))

test('nothing hidden is left after one removal', () => {
  const piece = fc.constantFrom(
    'a',
    'ک',
    '👩',
    '🏴',
    '\u200d',
    '\u200c',
    '\ufe0f',
    '\u200f',
    '\udb40',
    '\udc41',
    '\ufeff',
  )
  fc.assert(
    fc.property(fc.array(piece), (pieces) => findHidden(removeHidden(pieces.join('')).text).length === 0),
    { seed: 5, numRuns: 3000 },
  )
})

test('a preview shows controls as escapes and keeps the rest', () => {
  expect(escapeControls(`é 👩\u202e\n\x1b[2K\ud800${tags('a')}`)).toBe('é 👩\\u202E\\n\\u001B[2K\\uD800\\u{E0061}')
})

test.each([
  ['a<!-- x -->b', 'ab'],
  ['a<div hidden><div>x</div>y</div>b', 'ab'],
  ['a<SPAN style="color:red; DISPLAY : none !important">x</SPAN>b', 'ab'],
  ['a<p style="font-size:0px">x<p>b', 'a<p>b'],
  ['<ul><li style="opacity&#58;0">x</ul>b', '<ul></ul>b'],
  ['a<img width=0 alt=x>b', 'ab'],
  [
    '<p style="opacity:0.5;border-width:0">a < b, hidden</p>',
    '<p style="opacity:0.5;border-width:0">a < b, hidden</p>',
  ],
])('hidden HTML in %j', (html, shown) => expect(removeHiddenHtml(html).text).toBe(shown))
