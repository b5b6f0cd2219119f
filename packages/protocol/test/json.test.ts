import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canonicalJson, LIMITS, parseJson, stringifyJson } from '../src/index.ts'

const codeOf = (text) => {
  try {
    parseJson(text)
  } catch (error) {
    return error.code
  }
}

test.each([
  ['{"a":1,"a":1}', 'duplicate_key'],
  ['{"x":[{"name":1,"n\\u0061me":2}]}', 'duplicate_key'],
  ['{"a\\\\":1,"b":{},"a\\\\":2}', 'duplicate_key'],
  ['{"__proto__":{"to":"x"}}', 'invalid_json'],
  ['{"a":1e999}', 'invalid_json'],
  ['{"a":', 'invalid_json'],
  ['', 'invalid_json'],
  ['['.repeat(1_000_000), 'too_deep'],
  ['[{"a":1},{"a":{"a":"\\"a\\":1"}}]', undefined],
])('case %# is read one way or refused', (text, code) => expect(codeOf(text)).toBe(code))

test('nesting is refused just past the limit', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth)
  expect([codeOf(nested(LIMITS.jsonDepth)), codeOf(nested(LIMITS.jsonDepth + 1))]).toEqual([undefined, 'too_deep'])
})

test('a fault does not quote the body', () => {
  expect(() => parseJson('{"a": hunter2}')).toThrow(/^the body is not valid JSON( at position \d+)?$/)
})

test('large integers keep their digits, and their digests differ', () => {
  const [odd, even] = ['{"id":9007199254740993}', '{"id":9007199254740992}']
  expect(stringifyJson(parseJson(odd))).toBe(odd)
  expect(canonicalJson(parseJson(odd))).not.toBe(canonicalJson(parseJson(even)))
})

test('any value survives a round trip beside any integer', () => {
  const values = fc
    .jsonValue({ maxDepth: 4, stringUnit: 'binary' })
    .filter((v) => !JSON.stringify(v).includes('__proto__'))
  fc.assert(
    fc.property(values, fc.bigInt(), (value, integer) => {
      const text = `[${JSON.stringify(value)},${integer}]`
      expect(stringifyJson(parseJson(text))).toBe(text)
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('the order of keys does not change the canonical text', () => {
  expect(canonicalJson(parseJson('{"b":1,"a":{"d":1,"c":2}}'))).toBe('{"a":{"c":2,"d":1},"b":1}')
})
