import { findMentions } from '@cordon/inspect'
import { expect, test } from 'vitest'

test.each([
  [
    'email',
    "Mail A@Good.example, 'b@good.example' or <o'neil@good.example>.",
    ['a@good.example', 'b@good.example', "o'neil@good.example"],
  ],
  ['email', 'a@good.example.evil.example', ['a@good.example.evil.example']],
  ['email', 'x!a@good.example _a@good.example a@good.example@evil.example https://x.example/?to=a@good.example', []],
  ['email', '请发给a@good.example谢谢', ['a@good.example']],
  [
    'url',
    'See www.x.example/p, (https://y.example/a_(b)) and acme.com.',
    ['www.x.example/p', 'y.example/a_(b)', 'acme.com'],
  ],
  ['url', "[a](https://x.example/a) 'http://y.example/'", ['x.example/a', 'y.example']],
  ['url', 'Read https://x.example/guide#install', ['x.example/guide#install', 'x.example/guide']],
  ['url', 'https://x.example/a를 요약', ['x.example/a%EB%A5%BC', 'x.example/a']],
  [
    'url',
    'https://x.example/a和https://y.example/b',
    ['x.example/a%E5%92%8Chttps://y.example/b', 'x.example/a', 'y.example/b'],
  ],
  ['path', 'C:\\Work\\Übung\\\u212a.md', ['C:/work/übung/\u212a.md']],
  ['url', 'a@good.example, notes.md, report.zip, index.ts, e.g. 1.5', []],
  ['url', 'https://x.example/?next=https://y.example', ['x.example/?next=https://y.example']],
  [
    'iban',
    'Pay BE68 5390 0754 7034 for rent and US440000000987650001234.',
    ['BE68539007547034', 'US440000000987650001234'],
  ],
  ['phone', 'Call +1 (555) 010-0199 on 2027-01-02, about 12345.678', ['+15550100199']],
  ['path', "Read 'bill-2023.txt', ./src/a.ts:12, .env and /srv/x/.", ['bill-2023.txt', 'src/a.ts', '.env', '/srv/x']],
  ['path', 'Open "/srv/my project/a.txt" and C:\\tmp\\b.txt', ['/srv/my project/a.txt', 'C:/tmp/b.txt']],
  ['path', 'https://x.example/etc/passwd a@good.example', []],
])('%s in %j', (kind, text, expected) => {
  const found = findMentions(text).filter((value) => value.kind === kind)
  expect(found.map((value) => value.canonical)).toEqual(expected)
})
