import { spawnSync } from 'node:child_process'
import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { startFabric } from '@cordon/test/fabric'
import { tempFolder } from '@cordon/test/processes'
import { expect, onTestFinished, test } from 'vitest'

/** Only HOME is set, so that no variable of this machine's can point at real settings. */
function install(home, ...args) {
  return spawnSync(process.execPath, [resolve('bin/cordon.js'), 'install', ...args], {
    cwd: `${home}/project`,
    env: { HOME: home },
    encoding: 'utf8',
  })
}

function newHome() {
  const home = tempFolder()
  mkdirSync(`${home}/project`)
  return home
}

test('after `up` and `install`, with no policy or token, honest calls pass and a push is held', async () => {
  const fabric = await startFabric({})
  onTestFinished(() => fabric.stop())
  const home = newHome()
  expect(install(home, 'claude-code').stdout).toContain('not proven that its hooks fire')
  const { command } = JSON.parse(readFileSync(`${home}/.claude/settings.json`, 'utf8')).hooks.PreToolUse[0].hooks[0]
  const run = (line, hook = command) => {
    const event = {
      session_id: 'first',
      cwd: `${home}/project`,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: line },
      tool_use_id: line,
    }
    return spawnSync('/bin/sh', ['-c', hook], {
      env: { HOME: home, CORDON_HOME: fabric.env.CORDON_HOME },
      input: JSON.stringify(event),
      encoding: 'utf8',
    })
  }
  expect(run('git status').stdout).toBe('{}\n')
  expect(run('git push').stdout).toContain('"permissionDecision":"ask"')
  expect(run('ls', command.replace('cordon.js', 'gone.js')).status).toBe(2)
})

test('edits through a link, keeps the mode, and undoes', () => {
  const home = newHome()
  const settings = '\uFEFF{\r\n  // mine\r\n  "theme": "dark"\r\n}\r\n'
  mkdirSync(`${home}/project/.gemini`)
  writeFileSync(`${home}/dotfile`, settings, { mode: 0o640 })
  symlinkSync(`${home}/dotfile`, `${home}/project/.gemini/settings.json`)
  expect(install(home, 'gemini', '--project').stdout).toContain('Added')
  expect(install(home, 'gemini', '--project').stdout).toContain('already has')
  expect(readFileSync(`${home}/dotfile`, 'utf8')).toContain('"timeout": 60000')
  install(home, 'gemini', '--project', '--undo')
  expect([readFileSync(`${home}/dotfile`, 'utf8'), lstatSync(`${home}/dotfile`).mode & 0o777]).toEqual([
    settings,
    0o640,
  ])
  expect(existsSync(`${home}/.gemini/settings.json`)).toBe(false)
})

test('leaves a broken file alone, and names the line', () => {
  const home = newHome()
  mkdirSync(`${home}/.codex`)
  writeFileSync(`${home}/.codex/hooks.json`, '{\n"hooks": {')
  expect(install(home, 'codex')).toMatchObject({ status: 1, stderr: expect.stringContaining('line 2') })
  expect(readFileSync(`${home}/.codex/hooks.json`, 'utf8')).toBe('{\n"hooks": {')
})
