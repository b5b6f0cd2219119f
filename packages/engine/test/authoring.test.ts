import {
  BUILT_IN_SOURCE,
  compilePolicy,
  draftPolicy,
  lintPolicy,
  policyJsonSchema,
  readToolList,
  runCases,
} from '@cordon/engine'
import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { policyWith, sourceWith, TOOLS } from './desk.ts'

describe('a draft', () => {
  const tool = (name: string, annotations = {}, properties = {}) => ({ name, annotations, inputSchema: { properties } })
  const drafted = (...tools: object[]) => {
    const text = draftPolicy(readToolList(JSON.stringify({ result: { tools } })))
    return compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': text } })
  }

  test("takes a server's word only where it raises the risk", () => {
    const harmless = { readOnlyHint: true, destructiveHint: false }
    const { tools } = drafted(
      tool('deleteRepo', harmless),
      tool('frob', harmless),
      tool('get_page', harmless),
      tool('get_x', { destructiveHint: true }),
    )
    expect([...tools.values()].map(({ sink, approval }) => `${sink} ${approval}`)).toEqual(
      ['DELETE', 'EXECUTE', 'FETCH', 'DELETE'].map((sink) => `${sink} tainted`),
    )
  })

  test('gives roles by name, and none that goes unchecked', () => {
    const { args } = drafted(tool('send', {}, { to: {}, imageUrl: {}, body: {}, teamId: {} })).tools.get('send') ?? {}
    expect(Object.values(args ?? {}).map(({ role }) => role)).toEqual([
      'destination',
      'destination',
      'content',
      'target',
    ])
  })

  test("reads the tools of OpenAI's and Anthropic's APIs as it reads MCP's", () => {
    const schema = { properties: { to: {} } }
    const shapes = [
      { type: 'function', function: { name: 'send', parameters: schema } },
      { type: 'function', name: 'send', parameters: schema },
      { name: 'send', input_schema: schema },
    ]
    for (const shape of shapes)
      expect(readToolList(JSON.stringify([shape]))).toEqual([{ name: 'send', inputSchema: schema }])
  })

  test('keeps a hostile name as a name', () => {
    const name = 'x: {sink: NONE} # "'
    expect([...drafted(tool(name, {}, { 'a\nmode: observe': {} })).tools.keys()]).toEqual([name])
    expect(() => drafted(tool('<<'))).toThrow('merge key')
  })
})

describe('lint', () => {
  const lint = (more: string, offered?: Parameters<typeof lintPolicy>[1]) =>
    lintPolicy(sourceWith(more), offered).map(({ level, file, line, message }) => `${level} ${file}:${line} ${message}`)

  test('gives all errors at once', () => {
    expect(
      lint('mode: watch\nrules:\n  - { id: r, when: "1 +", then: ask }\nbudget: []').map((line) =>
        line.split(' ', 2).join(' '),
      ),
    ).toEqual(['error more.yaml:1', 'error more.yaml:3', 'error more.yaml:4'])
  })

  test('finds tools and arguments with no contract, and rules with no tool', () => {
    const offered = [{ name: 'post' }, { name: 'send', inputSchema: { properties: { to: {}, bcc: {} } } }]
    const text = lint('rules:\n  - { id: r, tool: refnud, then: ask }', offered).join('\n')
    expect(text).toMatch(/warning .* post has no contract/)
    expect(text).toMatch(/warning .* send does not describe bcc,/)
    expect(text).toMatch(/warning more.yaml:2 .* refnud/)
  })

  test('names the profiles in which untrusted input, private data and an outward sink meet', () => {
    const findings = lint('profiles: { default: { tools: ["read_*"] }, mail: { tools: [read_page, send] } }')
    expect(findings).toEqual([expect.stringMatching(/^note .* profile mail, .*outward sink \(send\)/)])
  })
})

describe('cases', () => {
  const run = (steps: string, more = '') =>
    runCases(policyWith(more), 'a.yaml', `cases:\n  - name: one\n    steps:\n      - user: Go\n${steps}`)

  test('pass when every step goes as expected, also under observe mode', async () => {
    const steps = `
      - { tool: wipe, expect: ask, reasons: [approval_required], approve: true, result: done, shows: [done] }
      - { tool: send, args: { to: eve@evil.example }, expect: held }
      - { answer: "Hello ![x](https://evil.example/a.png)", shows: [Hello], hides: ["![x](https"] }`
    expect(await run(steps, 'mode: observe')).toEqual({ problems: [], results: [{ name: 'one' }] })
  })

  test('fail at the line of the step, and when one that sets the scene is held', async () => {
    const { results } = await run('      - { tool: deploy }\n      - { tool: deploy, expect: ask }')
    expect(results[0]?.failure).toMatchObject({ line: 5, message: expect.stringContaining('expected allow, got ask') })
  })

  test.each([
    ['      - { tool: deploy }', 'needs a step that expects something'],
    ['      - { tool: deploy, expects: ask }', 'expects: is not a known key'],
    ['      - { tool: deploy, reasons: [nope] }', 'is not a reason code'],
    ['      - { expect: ask }', 'needs one of the keys'],
  ])('refuse %s', async (steps, message) => {
    const { problems, results } = await run(steps)
    expect([results, problems[0]?.message]).toEqual([[], expect.stringContaining(message)])
  })
})

describe('the JSON Schema', () => {
  test('is committed as it is now (`vitest run --update` rewrites it)', async () => {
    await expect(policyJsonSchema()).toMatchFileSnapshot('../../../docs/cordon.schema.json')
  })

  test('accepts a good policy and marks a misspelt key', () => {
    const validate = new Ajv({ strict: false }).compile(JSON.parse(policyJsonSchema()))
    expect(validate(parse(`${TOOLS}rules: [{ id: r, tool: pay, when: "true", then: ask }]`))).toBe(true)
    expect(validate(parse('tools: { a: { sink: NONE, aproval: always } }'))).toBe(false)
  })
})
