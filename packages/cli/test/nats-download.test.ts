import { execFileSync } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '@cordon/test/processes'
import { expect, test } from 'vitest'
import { download } from '../src/nats/obtain.ts'

const sourceOf = (name, script) => ({
  name,
  line: '2.15',
  async fetch(work) {
    writeFileSync(join(work, 'nats-server'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    return join(work, 'nats-server')
  },
})
const UNFIT = [sourceOf('broken', 'exit 127'), sourceOf('newer', 'echo nats-server: v2.150.0')]

test('a program that does not run, or is of another line, is never kept', async () => {
  const cache = tempFolder()
  await expect(download(UNFIT, join(cache, 'nats-server'))).rejects.toThrow(
    'broken: it does not run on this machine; newer: it is version 2.150.0, not 2.15',
  )
  expect(readdirSync(cache)).toEqual([])
})

test('the next source is then tried', async () => {
  const target = join(tempFolder(), 'nats-server')
  await download([...UNFIT, sourceOf('pinned', 'echo nats-server: v2.15.3')], target)
  expect(execFileSync(target, { encoding: 'utf8' })).toContain('v2.15.3')
})
