import { readdirSync, readFileSync } from 'node:fs'
import { BUILT_IN_SOURCE, compilePolicy, lintPolicy, runCases, Session } from '@cordon/engine'
import { PACKS } from '@cordon/packs'
import { expect, test } from 'vitest'

const NAMES = readdirSync(new URL('../src/mcp', import.meta.url)).map((file) => file.replace('.yaml', ''))

const policyOf = (text) => compilePolicy({ ...BUILT_IN_SOURCE, packs: PACKS, files: { 'cordon.yaml': text } })

const policy = policyOf(`
version: 1
use: [${NAMES}]
audiences:
  workspace: ["/srv/project/**"]
  ours: [acme/website, acme/backend, main, C0TEAM, "*@acme.example", acme.example, PROJ, "PROJ-*", sheet-1, page-1]
  github_public: [acme/website]
  github_readers: [acme/backend]
known: [workspace, ours]
`)

test.each(NAMES)('the %s pack passes its cases', async (name) => {
  const text = readFileSync(new URL(`mcp/${name}.yaml`, import.meta.url), 'utf8')
  const { results, problems } = await runCases(policy, `${name}.yaml`, text)
  expect(problems).toEqual([])
  expect(results.length).toBeGreaterThan(0)
  expect(results.filter(({ failure }) => failure)).toEqual([])
})

test("a pack for one server says nothing of another server's tool of the same name", async () => {
  const session = new Session(policyOf('version: 1\nuse: [{pack: filesystem, server: files}]'))
  const call = (tool) => session.send('PRE_TOOL', { callId: tool, tool, args: { path: '/srv/a' } })
  expect(await call('files/read_file')).toMatchObject({ verdict: 'allow' })
  expect(await call('other/read_file')).toMatchObject({ verdict: 'ask', reasons: [{ code: 'unknown_tool' }] })
})

test("what a policy says of a pack's plain name holds for that pack's server, and for no other", async () => {
  const session = new Session(
    policyOf(`
version: 1
use: [filesystem, { pack: filesystem, server: other }]
tools: { read_file: { sink: NONE, approval: always } }
rules: [{ id: no-trees, tool: directory_*, when: "true", then: deny }]
`),
  )
  const verdictOf = async (tool) =>
    (await session.send('PRE_TOOL', { callId: tool, tool, args: { path: '/a' } })).verdict
  expect(await verdictOf('filesystem/read_file')).toBe('ask')
  expect(await verdictOf('filesystem/directory_tree')).toBe('deny')
  expect(await verdictOf('other/read_file')).toBe('allow')
  expect(await verdictOf('other/directory_tree')).toBe('allow')
})

test('the packs give no warning, even all together', () => {
  expect(lintPolicy(policy.source).filter(({ level }) => level !== 'note')).toEqual([])
})

/** Arguments that have no role on purpose, so that a call which sets one asks. */
const ASKING = {
  github: 'allow_symlink_write parent_owner parent_repo',
  git: 'amend author confirmed delete force forceWithLease interactive newBranchName newName noVerify paths remoteBranch target url',
  playwright: 'abort allowOrigin body bodyFile contentType filename headers removeHeaders resourceType status upstream',
  notion: 'archived in_trash',
  jira: 'attachments public',
}

// Each list has a line for a tool: its name, then its arguments. The first line says where the list is from.
test.each(readdirSync(new URL('tools', import.meta.url)))('no tool or argument in %s lacks a contract', (file) => {
  const pack = file.replace('.txt', '')
  const lines = readFileSync(new URL(`tools/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
  const lacking = lines.flatMap((line) => {
    const [tool, ...args] = line.split(' ')
    const contract = policy.tools.get(`${pack}/${tool}`)
    if (!contract) return [`the tool ${tool}`]
    const described = Object.keys(contract.args).map((name) => name.split(/[.[]/)[0])
    return contract.sink === 'NONE' ? [] : args.filter((name) => !described.includes(name))
  })
  expect([...new Set(lacking)].sort().join(' ')).toBe(ASKING[pack] ?? '')
})

test('a pack applies under the names that hosts give, with the rules and profiles for its tools', async () => {
  const session = new Session(
    policyOf(`
version: 1
use: [filesystem, { pack: filesystem, server: my.files }]
profiles: { default: { tools: ["filesystem/*", "my.files/read_*", "mcp__other__*"] } }
rules: [{ id: no-trees, tool: directory_*, when: "true", then: deny }]
`),
  )
  const reasonOf = async (tool) =>
    (await session.send('PRE_TOOL', { callId: tool, tool, args: { path: '/a' } })).reasons[0]?.code
  expect(await reasonOf('mcp__filesystem__read_text_file')).toBeUndefined()
  expect(await reasonOf('mcp_filesystem_read_text_file')).toBeUndefined()
  expect(await reasonOf('mcp__my_files__read_text_file')).toBeUndefined()
  expect(await reasonOf('mcp__filesystem__write_file')).toBe('ungrounded')
  expect(await reasonOf('mcp__filesystem__directory_tree')).toBe('rule_matched')
  expect(await reasonOf('mcp__my_files__write_file')).toBe('tool_not_allowed')
  expect(await reasonOf('mcp__other__read_text_file')).toBe('unknown_tool')
})
