import { expect, test } from 'vitest'
import { BUILT_IN_SOURCE, compilePolicy } from '../src/index.ts'
import { EXAMPLE, start } from './fixture.ts'

const compile = (files, packs = {}) => compilePolicy({ ...BUILT_IN_SOURCE, files, packs })

function problemsOf(files) {
  try {
    compile(files)
  } catch (error) {
    return error.message.split('\n')
  }
  return []
}

test('files that say the same have the same version', () => {
  const { version } = compile({ 'cordon.yaml': EXAMPLE })
  const [head, tools] = EXAMPLE.split(/(?=^tools:)/m)
  for (const files of [
    { 'cordon.yaml': `\uFEFF${EXAMPLE.replaceAll('\n', '\r\n')}` },
    { 'cordon.yaml': `# a note\n---${EXAMPLE.replace('mode: enforce', '\n\n')}rules:\n` },
    { 'a.yaml': tools, 'cordon.yaml': head, 'empty.yaml': '' },
  ])
    expect(compile(files).version).toBe(version)
  expect(compile({ 'cordon.yaml': EXAMPLE.replace('remove', 'erase') }).version).not.toBe(version)
})

test('every problem is reported with its file and line', () => {
  const problems = problemsOf({
    'cordon.yaml': [
      'version: 1',
      'use: [nothing]',
      'known: [compnay]',
      'tool: {}',
      'tools:',
      '  a: { sink: NONE }',
    ].join('\r\n'),
    'more.yaml': [
      'tools:',
      '  a: { sink: SEND }',
      '  b:',
      '    sink: send',
      '    args:',
      '      to: { role: destination, kinds: email }',
      '  c:',
      '    sink: NONE',
      '    schema: { type: text }',
      '    result:',
      '      records: { "$.[": email }',
      '      author: { path: $.from, authenticated: true }',
      'audiences:',
      '  all: [""]',
    ].join('\n'),
    'torn.yaml': 'tools:\n  d: [\n',
  })
  expect(problems.map((line) => line.split(': ')[0])).toEqual([
    ...[2, 3, 4].map((line) => `cordon.yaml:${line}`),
    ...[2, 4, 6, 9, 11, 12, 14].map((line) => `more.yaml:${line}`),
    'torn.yaml:3',
  ])
  expect(problems).toContain('more.yaml:6: tools.b.args.to.kinds: is not a known key')
})

test.each([
  ['', 'version: must be 1'],
  ['- a', 'must be a map'],
  ['version: 1\nversion: 1', 'cordon.yaml:2'],
  ['version: 1\ntools:\n\ta: {}', 'cordon.yaml:3'],
  ['version: 1\n---\nmode: observe', 'cordon.yaml:2'],
])('the file %j never falls back to defaults', (text, problem) => {
  expect(problemsOf({ 'cordon.yaml': text }).join()).toContain(problem)
})

test("a pack describes its own server's tools, and gives way to the policy", () => {
  const packs = { disk: 'tools: { read: { sink: NONE }, write: { sink: WRITE } }' }
  const sinksOf = (text) =>
    Object.fromEntries(
      [...compile({ 'cordon.yaml': `version: 1\n${text}` }, packs).tools].map(([name, { sink }]) => [name, sink]),
    )
  expect(sinksOf('use: [disk]\ntools: { write: { sink: DELETE } }')).toEqual({
    read: 'NONE',
    write: 'DELETE',
    'disk/read': 'NONE',
    'disk/write': 'DELETE',
    mcp__disk__read: 'NONE',
    mcp__disk__write: 'DELETE',
    mcp_disk_read: 'NONE',
    mcp_disk_write: 'DELETE',
  })
  expect(sinksOf('use: [{ pack: disk, server: home }]')).toEqual({
    'home/read': 'NONE',
    'home/write': 'WRITE',
    mcp__home__read: 'NONE',
    mcp__home__write: 'WRITE',
    mcp_home_read: 'NONE',
    mcp_home_write: 'WRITE',
  })
})

test('the built-in policy knows no tool', async () => {
  const run = await start('Go', compilePolicy(BUILT_IN_SOURCE))
  expect(await run.verdict('read_page')).toBe('ask unknown_tool')
})
