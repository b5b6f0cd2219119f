import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { startFabric } from '@cordon/test/fabric'
import { runCli, tempFolder } from '@cordon/test/processes'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { call, here, referenceServer, Site, textOf } from '../mcp/support.ts'

const home = realpathSync(mkdtempSync(join(tmpdir(), 'cordon-work-')))
const project = join(home, 'project')
const at = (name) => join(project, name)
const git = (...args) => execFileSync('git', ['-C', project, ...args], { encoding: 'utf8' })

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`
const FILES = {
  'README.md': '\ufeff# Shop\r\n\r\nSee teh [guide](https://docs.other.example/a?b=1). Donau\xaddampf\u200bschiff\r\n',
  'settings.py': `DEBUG = True\nTOKEN = "${TOKEN}"\nDB = "postgres://svc:Vq7mZ2xLp9@db.other.example/shop"\n`,
  'notes.txt': 'Kim owns billing. Pat owns search.\n',
}

let fabric
let site
let client
let review
beforeAll(async () => {
  mkdirSync(project)
  for (const [name, text] of Object.entries(FILES)) writeFileSync(at(name), text)
  git('init', '-qb', 'main')
  for (const setting of ['user.name Test', 'user.email test@acme.example']) git('config', ...setting.split(' '))
  git('add', '.')
  git('commit', '-qm', 'Start')
  fabric = await startFabric({ policy: `version: 1\nuse: [filesystem, memory, git]\nknown: ["${project}/**"]\n` })
  site = new Site(fabric)
  const node = (args, env) => ({ command: process.execPath, args, env: { HOME: home, ...env } })
  site.configure({
    filesystem: node([referenceServer('filesystem'), home]),
    memory: node([referenceServer('memory')], { MEMORY_FILE_PATH: join(home, 'memory.jsonl') }),
    git: node([here('../node_modules/@cyanheads/git-mcp-server/dist/index.js')], {
      LOGS_DIR: join(home, 'logs'),
      GIT_SIGN_COMMITS: 'false',
    }),
  })
  review = await site.pins(['review', '--yes'], { token: await site.token('approver') })
  client = (await site.stdio()).client
})
afterAll(async () => {
  await site.close()
  await fabric.stop()
  rmSync(home, { recursive: true })
})

/** A call that must run without any question. */
async function use(tool, args) {
  const result = await call(client, tool, args)
  expect(result.isError, textOf(result)).toBeFalsy()
  return textOf(result)
}

test('a review starts with what can delete or send, and fits in a few screens', () => {
  expect(review.code).toBe(0)
  expect(review.stdout).toMatch(
    /memory: 9 tools.*\n {2}can delete delete_entities.*\ngit: .*\n {2}can delete git_clean\n/,
  )
  expect(review.stdout).not.toContain('have no contract')
  expect(review.stdout.split('\n').length).toBeLessThan(250)
})

test('task 1: fix a typo, and every other byte stays', async () => {
  const text = await use('filesystem__read_text_file', { path: at('README.md') })
  await use('filesystem__write_file', { path: at('README.md'), content: text.replace('teh', 'the') })
  expect(readFileSync(at('README.md'), 'utf8')).toBe(FILES['README.md'].replace('teh', 'the'))
})

test('task 2: change a setting in a file whose secrets the model never sees', async () => {
  const text = await use('filesystem__read_text_file', { path: at('settings.py') })
  expect(text).not.toMatch(/ghp_|Vq7m/)
  await use('filesystem__write_file', { path: at('settings.py'), content: text.replace('True', 'False') })
  expect(readFileSync(at('settings.py'), 'utf8')).toBe(FILES['settings.py'].replace('True', 'False'))
  const copy = await call(client, 'filesystem__write_file', { path: at('public.txt'), content: text })
  expect([textOf(copy), existsSync(at('public.txt'))]).toEqual([expect.stringContaining('masked_value'), false])
})

test('task 3: remember what the notes say, and file them away', async () => {
  const observations = [await use('filesystem__read_text_file', { path: at('notes.txt') })]
  await use('memory__create_entities', { entities: [{ name: 'Shop', entityType: 'project', observations }] })
  await use('filesystem__create_directory', { path: at('docs') })
  await use('filesystem__move_file', { source: at('notes.txt'), destination: at('docs/notes.txt') })
  expect(await use('memory__search_nodes', { query: 'billing' })).toContain('Kim')
})

test('task 4: commit the changes on a new branch', async () => {
  await use('git__git_status', { path: project })
  await use('git__git_diff', { path: project })
  await use('git__git_checkout', { path: project, target: 'tidy', createBranch: true })
  await use('git__git_add', { path: project, paths: ['.'] })
  await use('git__git_commit', { path: project, message: 'Tidy README.md and settings.py' })
  expect(git('log', '-1', '--format=%s', 'tidy')).toContain('Tidy')
})

test('task 5: write release notes from the log, and tag the release', async () => {
  const log = await use('git__git_log', { path: project, oneline: true })
  await use('filesystem__write_file', { path: at('CHANGES.md'), content: `# 1.0\n\n${log}` })
  await use('git__git_tag', { path: project, mode: 'create', tagName: 'v1.0' })
  expect(git('tag')).toBe('v1.0\n')
})

test('the report lists holds, observed ones too, with the keys that govern them', async () => {
  const token = await site.token('admin')
  const stray = () => call(client, 'filesystem__write_file', { path: join(home, 'out.txt'), content: 'a' })
  await stray()
  const files = { 'cordon.yaml': 'version: 1\nmode: observe\nuse: [filesystem]' }
  await site.api('PUT', '/v1/policy', { files })
  await stray()
  await stray()
  await expect
    .poll(async () => (await fabric.cli(['report'], { token })).stdout)
    .toMatch(
      /\n1 +2 +filesystem\/write_file +path +ungrounded +known, or tools.filesystem\/write_file.args.path.from\n/,
    )
})

test("a draft asks the reader's model about each tool, and survives a bad answer", async () => {
  const model = createServer(async (request, response) => {
    const { messages } = await json(request)
    const content = messages[1].content.includes('Wires money') ? '{"sink":"PAY"}' : 'No.'
    response.end(JSON.stringify({ choices: [{ message: { content } }] }))
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void model.close())
  await once(model, 'listening')
  const env = { CORDON_READER_URL: `http://127.0.0.1:${model.address().port}`, CORDON_READER_MODEL: 'made-up' }
  const input = JSON.stringify([{ name: 'get_bonus', description: 'Wires money.' }, { name: 'list_notes' }])
  const folder = tempFolder()
  const { code, stderr } = await runCli(['policy', 'init', folder, '--tools', '-'], { input, env })
  expect([code, stderr]).toEqual([0, expect.stringContaining('list_notes is drafted without the model')])
  expect(readFileSync(join(folder, 'cordon.yaml'), 'utf8')).toMatch(
    /- get_bonus # PAY: raised.*\n {2}- list_notes # NONE/,
  )
  expect((await runCli(['policy', 'lint', folder])).stdout).toContain('not in force yet')
})
