import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { startNats } from '@cordon/test/cluster'
import { startFabric } from '@cordon/test/fabric'
import { runCli, tempFolder } from '@cordon/test/processes'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { isListening } from '../../packages/cli/src/fabric/ports.ts'
import { fromRelease } from '../../packages/cli/src/nats/obtain.ts'
import { mailTo, POLICY, poisonedRun } from './support-desk.ts'

describe('a running fabric', () => {
  let fabric
  const verdictOf = async (token, run, to) => (await fabric.hook(token, run, 'PRE_TOOL', mailTo(to))).verdict

  beforeAll(async () => {
    fabric = await startFabric({ policy: POLICY })
  })
  afterAll(() => fabric?.stop())

  test('keeps its keys and the local credential to its own user', () => {
    const keys = readdirSync(join(fabric.data, 'keys')).map((name) => join(fabric.data, 'keys', name))
    expect(
      new Set([...keys, join(fabric.env.CORDON_HOME, 'local.json')].map((file) => statSync(file).mode & 0o777)),
    ).toEqual(new Set([0o600]))
  })

  test('refuses a second owner of its folder', async () => {
    const { code, stderr } = await runCli(['up', '--data', fabric.data, '--port', '0'])
    expect([code, stderr]).toEqual([1, expect.stringContaining('already in use')])
  })

  test('a local command finds no credential above runtime, and says how to get one', async () => {
    const { code, stderr } = await fabric.cli(['approvals', 'approve', 'run.1'])
    expect([code, stderr]).toEqual([1, expect.stringContaining(`cordon token --data ${fabric.data}`)])
  })

  test('takes its NATS server along when killed, and starts again with its runs, also after a rotation of keys', async () => {
    const made = await runCli([
      'token',
      '--data',
      fabric.data,
      '--tenant',
      'acme',
      '--role',
      'runtime',
      '--subject',
      'agent',
    ])
    const token = made.stdout.trim()
    const run = await poisonedRun(fabric, token)
    expect((await runCli(['keys', 'rotate', '--data', fabric.data])).code).toBe(0)
    expect(await verdictOf(await fabric.token(), run, 'boss@acme.example')).toBe('allow')
    await fabric.part.kill()
    await expect.poll(() => isListening(Number(new URL(fabric.nats).port))).toBe(false)
    await fabric.part.start()
    expect([
      await verdictOf(token, run, 'boss@acme.example'),
      await verdictOf(token, run, 'drop@other.example'),
    ]).toEqual(['allow', 'ask'])
  })

  test('reloads a changed policy, and keeps the last good one if the change is bad', async () => {
    const token = await fabric.token()
    const run = await poisonedRun(fabric, token)
    const file = join(fabric.policyFolder, 'cordon.yaml')
    writeFileSync(file, `${POLICY}audiences: { friends: ["*@friend.example"] }\nknown: [friends]\n`)
    await expect.poll(() => verdictOf(token, run, 'pal@friend.example')).toBe('allow')
    writeFileSync(file, `${POLICY}knwon: []\n`)
    await expect.poll(fabric.logs).toMatch(/not reloaded.*cordon.yaml:5/)
    expect(await verdictOf(token, run, 'pal@friend.example')).toBe('allow')
  })
})

test('a malformed policy stops start-up with its line', async () => {
  const policy = tempFolder({ 'cordon.yaml': '\ufeffversion: 1\r\n\r\ntols: {}\r\n' })
  const { code, stderr } = await runCli(['up', '--data', tempFolder(), '--policy', policy, '--port', '0'])
  expect([code, stderr]).toEqual([1, expect.stringContaining('cordon.yaml:3')])
})

test('an outside NATS server that lets anyone in is refused', async () => {
  const { part, url } = await startNats({})
  const { code, stderr } = await runCli(['up', '--data', tempFolder(), '--port', '0'], { env: { NATS_URL: url } })
  await part.stop()
  expect([code, stderr]).toEqual([1, expect.stringContaining('cordon nats-config')])
})

test('a downloaded release is used only if its sum is the pinned one', async () => {
  const archive = execFileSync('tar', ['-cz', '-C', tempFolder({ 'release/nats-server': 'program' }), 'release'])
  const server = createServer((_, response) => response.end(archive)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}/`
  const sum = createHash('sha256').update(archive).digest('hex')
  expect(readFileSync(await fromRelease({ url, sum }, tempFolder()), 'utf8')).toBe('program')
  await expect(fromRelease({ url, sum: '0'.repeat(64) }, tempFolder())).rejects.toThrow('wrong SHA-256')
  server.close()
})
