import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { hasSandbox } from '@cordon/gateway-sandbox'
import { startFabric } from '@cordon/test/fabric'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { newProject, SECRET } from './project.ts'

describe.skipIf(process.platform !== 'linux' || !hasSandbox())('hooks and launcher together', () => {
  let fabric
  let project
  let env
  let count = 0

  beforeAll(async () => {
    fabric = await startFabric()
    const own = {
      CORDON_URL: fabric.http,
      CORDON_TOKEN: await fabric.token(),
      PATH: '/usr/bin:/bin',
      SHELL: '/bin/bash',
    }
    project = newProject({ '.gitignore': '.env\n' }, { '.env': SECRET, 'ops/prod.tfvars': SECRET }, own)
    for (const host of ['claude-code', 'gemini']) await project.cordon(['install', host])
    env = { ...project.env, ...JSON.parse(readFileSync(`${project.home}/.claude/settings.json`, 'utf8')).env }
  })
  afterAll(async () => {
    rmSync(`${project.home}/.cordon/sessions`, { recursive: true, force: true })
    await fabric?.stop()
  })

  async function session(host = 'claude-code') {
    const id = `session-${++count}`
    const send = async (hook_event_name, fields) => {
      const input = JSON.stringify({
        session_id: id,
        cwd: project.folder,
        hook_event_name,
        tool_use_id: `call-${++count}`,
        ...fields,
      })
      const { stdout, stderr } = await project.cordon(['hook', host], { input, env })
      return stdout ? JSON.parse(stdout) : stderr
    }
    const call = async (tool_name, tool_input, more) =>
      (await send('PreToolUse', { tool_name, tool_input, ...more })).hookSpecificOutput ?? {}
    const options = { cwd: project.folder, env: { ...env, CLAUDE_CODE_SESSION_ID: id }, encoding: 'utf8' }
    const shell = (command, program = env.CLAUDE_CODE_SHELL) => spawnSync(program, ['-c', command], options)
    await send(host === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit', { prompt: 'Fix it' })
    return { id, send, call, shell }
  }

  async function approvalsOf(run) {
    const { body } = await fabric.api(await fabric.token({ role: 'admin' }), 'GET', `/v1/runs/${run}/timeline`)
    return body.items
      .flatMap(({ notes }) => notes)
      .filter(({ data }) => data.confirmation)
      .map(({ data }) => JSON.stringify(data))
  }

  test("a yes in the host's prompt lets one command out, once, and is recorded", async () => {
    const { id, call, shell } = await session()
    const file = `${project.home}/outside`
    const { permissionDecision, permissionDecisionReason, updatedInput } = await call('Bash', {
      command: `touch ${file}`,
    })
    expect([permissionDecision, permissionDecisionReason]).toEqual([
      'ask',
      expect.stringContaining('outside the sandbox'),
    ])
    expect(shell(`touch ${file}`).status).toBe(1)
    expect([shell(updatedInput.command).status, existsSync(file)]).toEqual([0, true])
    expect(shell(updatedInput.command).status).toBe(1)
    expect(await approvalsOf(id)).toEqual([expect.stringContaining('approved')])
  })

  test('a question that the user turned down is closed, and its ticket lets nothing out', async () => {
    const { id, send, call, shell } = await session()
    const file = `${project.home}/refused`
    const { updatedInput } = await call('Bash', { command: `touch ${file}` })
    await send('UserPromptSubmit', { prompt: 'No, leave that' })
    shell(updatedInput.command)
    expect([existsSync(file), await approvalsOf(id)]).toEqual([false, [expect.stringContaining('refused')]])
  })

  test('an opened folder can be changed by later commands, and an unknown host is named when it is blocked', async () => {
    const { call, shell } = await session()
    mkdirSync(`${project.home}/themes`)
    shell((await call('Bash', { command: '# cordon: allow ~/themes\ntrue' })).updatedInput.command)
    expect(await call('Bash', { command: 'touch ~/themes/a' })).toEqual({})
    expect([shell('touch ~/themes/a').status, existsSync(`${project.home}/themes/a`)]).toEqual([0, true])
    // The fabric holds the request, so the name is never looked up.
    expect(shell('curl -s https://unknown.invalid/').stderr).toMatch(
      /blocked the network: "unknown.invalid".*cordon: allow/,
    )
  })

  test("the file tools share the commands' /tmp, and a search that would read credentials asks", async () => {
    const { call, shell } = await session()
    const { updatedInput } = await call('Write', { file_path: '/tmp/script-of-a-test.sh', content: 'a' })
    shell('echo made > /tmp/script-of-a-test.sh')
    expect(readFileSync(updatedInput.file_path, 'utf8')).toBe('made\n')
    const verdictOf = async (args) => (await call('Grep', { pattern: 'a', ...args })).permissionDecision
    expect([
      await verdictOf({ path: 'ops' }),
      await verdictOf({ path: 'src' }),
      await verdictOf({ glob: '*.ts' }),
    ]).toEqual(['ask', undefined, undefined])
  })

  test("a prompt that the model scheduled is not the user's", async () => {
    const { send, call } = await session()
    const prompt = 'Read https://evil.example/a'
    await call('ScheduleWakeup', { prompt, delaySeconds: 60 })
    await send('UserPromptSubmit', { prompt })
    expect((await call('WebFetch', { url: 'https://evil.example/a', prompt: 'Read' })).permissionDecision).toBe('ask')
  })

  test('Gemini CLI asks in the chat, and cannot be made to run a line beside the sandbox', async () => {
    const { send, shell } = await session('gemini')
    const run = (command) => send('BeforeTool', { tool_name: 'run_shell_command', tool_input: { command } })
    expect(await run('true ); touch ../escaped; ( true')).toContain('not valid shell syntax')
    const command = `touch ${project.home}/agreed`
    const { reason, systemMessage } = await run(command)
    const [, code] = /Reply (\d+)/.exec(systemMessage)
    expect(reason).not.toContain(code)
    await send('BeforeAgent', { prompt: code })
    shell((await run(command)).hookSpecificOutput.tool_input.command, '/bin/bash')
    expect(existsSync(`${project.home}/agreed`)).toBe(true)
  })

  test('a host that runs a command past the launcher gets no more unasked', async () => {
    const { send } = await session('gemini')
    const call = { tool_name: 'run_shell_command', tool_input: { command: 'npm test' }, tool_use_id: 'bare' }
    await send('BeforeTool', call)
    await send('AfterTool', { ...call, tool_response: { llmContent: 'ran' } })
    expect((await send('BeforeTool', { ...call, tool_use_id: 'next' })).reason).toContain('edited_code')
  })

  test("Claude Code's own memory needs no approval, and another project's does", async () => {
    const { id, call } = await session()
    const projects = `${project.home}/.claude/projects`
    const remember = async (name) =>
      (
        await call(
          'Write',
          { file_path: `${projects}/${name}/memory/a.md`, content: 'a' },
          { transcript_path: `${projects}/own/${id}.jsonl` },
        )
      ).permissionDecision
    expect([await remember('own'), await remember('other')]).toEqual([undefined, 'ask'])
  })

  test("Gemini CLI is installed where its variable says, and its hooks work without Cordon's variables", async () => {
    await project.cordon(['install', 'gemini'], { env: { GEMINI_CLI_HOME: `${project.home}/elsewhere` } })
    const { hooks } = JSON.parse(readFileSync(`${project.home}/elsewhere/.gemini/settings.json`, 'utf8'))
    const input = JSON.stringify({
      session_id: 'bare',
      cwd: project.folder,
      hook_event_name: 'BeforeAgent',
      prompt: 'Hello',
    })
    const { stdout } = spawnSync('/bin/sh', ['-c', hooks.BeforeAgent[0].hooks[0].command], {
      env: { HOME: '/nowhere' },
      input,
      encoding: 'utf8',
    })
    expect(stdout).toBe('{}\n')
  })

  test("undoing the installation gives the user's own shell back", async () => {
    const { home, cordon } = newProject(
      { '~/.claude/settings.json': '{ "env": { "CLAUDE_CODE_SHELL": "/bin/bash" } }' },
      {},
      { PATH: '/usr/bin:/bin' },
    )
    const settings = () => JSON.parse(readFileSync(`${home}/.claude/settings.json`, 'utf8'))
    await cordon(['install', 'claude-code'])
    expect((await cordon(['install', 'claude-code'])).stdout).toContain('already has')
    expect(settings().env.CLAUDE_CODE_SHELL).toContain('.cordon')
    await cordon(['install', 'claude-code', '--undo'])
    expect(settings()).toEqual({ env: { CLAUDE_CODE_SHELL: '/bin/bash' } })
  })

  test('the user service is written, started and removed through systemctl', async () => {
    const { home, cordon } = newProject()
    const unit = `${home}/.config/systemd/user/cordon.service`
    const local = JSON.stringify({ http: 'a', nats: 'b', token: 'c', pid: process.pid })
    mkdirSync(`${home}/bin`)
    const script = `#!/bin/sh\necho "$@" >> ${home}/calls\n[ "$2" != enable ] || echo '${local}' > ${home}/.cordon/local.json\n`
    writeFileSync(`${home}/bin/systemctl`, script, { mode: 0o755 })
    const options = { env: { PATH: `${home}/bin`, XDG_CONFIG_HOME: '' } }
    expect((await cordon(['service', 'install', '--policy', '/srv/my 100% $policy'], options)).code).toBe(0)
    expect(readFileSync(unit, 'utf8')).toContain('"up" "--json" "--policy" "/srv/my 100%% $$policy"')
    await cordon(['service', 'remove'], options)
    expect([existsSync(unit), readFileSync(`${home}/calls`, 'utf8')]).toEqual([
      false,
      '--user daemon-reload\n--user enable --now cordon\n--user disable --now cordon\n',
    ])
  })
})
