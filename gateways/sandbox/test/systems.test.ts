import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { expect, onTestFinished, test, vi } from 'vitest'
import { confineServer, hasSandbox, planFor } from '../src/index.ts'
import { launchOnMac } from '../src/macos.ts'
import { viewOf } from '../src/view.ts'

function newFolder() {
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/cordon-systems-`))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const name of ['keys', 'project']) mkdirSync(`${folder}/${name}`)
  for (const name of ['keys/key', 'notes', 'project/.env', 'project/AGENTS.md'])
    writeFileSync(`${folder}/${name}`, `${name} `)
  vi.stubEnv('CORDON_HOME', `${folder}/keys`)
  return folder
}

test.runIf(hasSandbox())("by default a tool server reads the user's files, but not the fabric's keys", async () => {
  const folder = newFolder()
  const key = `${folder}/keys/key`
  const args = [`${folder}/notes`, key, `/proc/${process.pid}/root${key}`]
  const launch = await confineServer(undefined, {
    program: '/bin/cat',
    args,
    cwd: undefined,
    env: {},
    hidden: [`${folder}/keys`],
  })
  const stdio = ['ignore', 'pipe', 'ignore', ...launch.files]
  expect(spawnSync(launch.program, launch.args, { env: launch.env, stdio, encoding: 'utf8' }).stdout).toBe('notes ')
})

test("the library writes a profile for macOS that denies by default and names the project's protected files", async () => {
  const folder = newFolder()
  const command = {
    argv: ['npm', 'test'],
    cwd: folder,
    env: { PATH: '/bin' },
    tmp: `${folder}/tmp`,
    scratch: `${folder}/files`,
  }
  const [, line] = (await launchOnMac(viewOf(planFor(`${folder}/project`)), command)).args
  for (const part of ['sandbox-exec', '(deny default', `${folder}/keys`, 'project/.env', 'project/AGENTS.md'])
    expect(line).toContain(part)
  expect(line).not.toContain('(allow network*)')
})
