import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readPolicyFiles } from '../src/policy-folder.ts'

function folderWith(...names) {
  const folder = mkdtempSync(join(tmpdir(), 'cordon-policy-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), 'version: 1\n')
  }
  return folder
}

test('linked folders are policy, and cases, hidden files and dependencies are not', async () => {
  const folder = folderWith('Cordon.YAML', 'a/b.yml', 'tests/c.yaml', '.github/d.yaml', 'node_modules/e/f.yaml', 'g.md')
  symlinkSync(folderWith('deny.yaml'), join(folder, 'shared'))
  expect(Object.keys(await readPolicyFiles(folder))).toEqual(['cordon.yaml', 'a/b.yml', 'shared/deny.yaml'])
})

test.each([
  ['missing', /cannot read .*shared \(ENOENT\)/],
  ['.', /deeper than the limit/],
])('a link to %j is an error, not a looser policy', async (target, message) => {
  const folder = folderWith('cordon.yaml')
  symlinkSync(target, join(folder, 'shared'))
  await expect(readPolicyFiles(folder)).rejects.toThrow(message)
})

test.each(['latin1', 'utf16le'])(
  'a policy saved as %s is an error that names the file and the encoding',
  async (encoding) => {
    const folder = folderWith('cordon.yaml')
    writeFileSync(join(folder, 'bans.yaml'), 'forbidden: ["/srv/Gehälter/**"]', encoding)
    await expect(readPolicyFiles(folder)).rejects.toThrow(/bans\.yaml is not UTF-8/)
  },
)
