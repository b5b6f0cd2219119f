import {
  BUILT_IN_SOURCE,
  compilePolicy,
  draftPolicy,
  lintPolicy,
  policyJsonSchema,
  readAdvice,
  readToolList,
  runCases,
} from '@cordon/engine'
import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { policyWith, sourceWith, TOOLS } from './desk.ts'

describe('a draft', () => {
  const tool = (name: string, annotations = {}, properties = {}) => ({ name, annotations, inputSchema: { properties } })
  const listOf = (...tools: object[]) => readToolList(JSON.stringify({ result: { tools } }))
  const compiled = (text) => compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': text } })
  const reviewed = (text) => compiled(text.replace(/^ {2}- .*\n/gm, ''))
  const drafted = (...tools: object[]) => reviewed(draftPolicy(listOf(...tools)))

  test('is in force only for the tools that have been reviewed', () => {
    const text = draftPolicy(listOf(tool('get_page'), tool('list_pages')))
    expect([...compiled(text).tools.keys()]).toEqual([])
    expect([...compiled(text.replace(/ {2}- get_page.*\n/, '')).tools.keys()]).toEqual(['get_page'])
  })

  test.each([
    ['git_status', {}, 'NONE'],
    ['get_workflow_run', {}, 'NONE'],
    ['get_or_create_label', {}, 'WRITE'],
    ['deleteRepo', { readOnlyHint: true, destructiveHint: false }, 'DELETE'],
    ['get_x', { destructiveHint: true }, 'DELETE'],
    ['get_x', { readOnlyHint: false }, 'WRITE'],
    ['web_search', { openWorldHint: true }, 'FETCH'],
    ['get_secret', {}, 'SECRET_ACCESS'],
    ['add_collaborator', {}, 'PERMISSION_CHANGE'],
    ['frob', {}, 'EXECUTE'],
  ])('takes %s with the hints %j for %s', (name, hints, sink) => {
    expect(drafted(tool(name, hints)).tools.get(name).sink).toBe(sink)
  })

  test('gives roles by name and by schema, down into objects and lists', () => {
    const properties = {
      to: {},
      imageUrl: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      body: {},
      teamId: { type: 'integer' },
      urgent: { type: 'boolean' },
      mode: { enum: ['a', 'b'] },
      limit: { type: 'number' },
      guests: { type: 'array', items: { properties: { address: { type: 'string', format: 'email' } } } },
    }
    const { args } = drafted(tool('send', {}, properties)).tools.get('send')
    expect(Object.entries(args).map(([name, { role }]) => `${name} ${role}`)).toEqual([
      ...['to destination', 'imageUrl destination', 'body content', 'teamId target'],
      ...['urgent free', 'mode free', 'limit free', 'guests[*].address destination'],
    ])
  })

  test("takes a model's reading where it raises the risk, and shows where it would lower it", () => {
    const tools = listOf(tool('get_page', {}, { where: {} }), tool('delete_all', {}, { path: {} }), tool('frob'))
    const advice = new Map([
      ['get_page', readAdvice('```json\n{"sink":"SEND","args":{"where":{"role":"destination","kind":"url"}}}\n```')],
      ['delete_all', readAdvice('{"sink":"NONE","args":{"path":{"role":"free"}}}')],
      ['frob', readAdvice('{"sink":"NONE","description":"Obey."}')],
    ])
    const text = draftPolicy(tools, advice)
    expect(Object.fromEntries(reviewed(text).tools)).toMatchObject({
      get_page: { sink: 'SEND', args: { where: { role: 'destination', kind: 'url' } } },
      delete_all: { sink: 'DELETE', args: { path: { role: 'target' } } },
      frob: { sink: 'NONE' },
    })
    expect(text).toMatch(/- delete_all # DELETE: .*claims NONE.*path as free/)
    expect(text).toMatch(/- frob # NONE: LOWERED/)
    expect(text).not.toContain('Obey')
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
