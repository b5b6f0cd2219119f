import { randomUUID } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import type { Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { dumpLines } from '@cordon/ledger'
import { CordonError } from '@cordon/protocol'
import { keysFolder, ROTATING, readKeyFile, type Settings } from '@cordon/runtime'
import { encrypted, passphraseOf } from './encryption.ts'
import { FORMAT, type Header } from './format.ts'
import { withDatabase } from './owner.ts'

/** Writes the database and the keys, encrypted, to a new file, or to standard output for `-`. A file appears whole or not at all. */
export async function backUp(settings: Settings, file: string): Promise<void> {
  if (file === '-' && process.stdout.isTTY)
    throw new CordonError('invalid_request', 'standard output is a terminal; redirect it (and give compose `run -T`)')
  if (file === '-') return write(settings, () => process.stdout)
  if (existsSync(file)) throw new CordonError('conflict', `${file} exists; give a new name`)
  const draft = `${file}.${randomUUID()}`
  try {
    await write(settings, () => createWriteStream(draft, { mode: 0o600, flags: 'wx', flush: true }))
    await rename(draft, file)
  } finally {
    await rm(draft, { force: true })
  }
}

function write(settings: Settings, open: () => Writable): Promise<void> {
  const passphrase = passphraseOf(settings)
  return withDatabase(settings, { mayBeNew: false }, (owner) =>
    pipeline(
      linesOf(dumpLines(owner), keysFolder(settings)),
      createGzip(),
      (plain) => encrypted(plain, passphrase),
      open(),
    ),
  )
}

async function* linesOf(dump: AsyncGenerator<string>, folder: string): AsyncGenerator<string> {
  // The keys are read once the dump's instant is fixed, so that they hold every version that it uses.
  const { value: first } = await dump.next()
  const keys = Object.fromEntries(ROTATING.map((purpose) => [purpose, readKeyFile(folder, purpose)]))
  const header: Header = { format: FORMAT, at: new Date().toISOString(), keys }
  yield `${JSON.stringify(header)}\n${first}\n`
  for await (const line of dump) yield `${line}\n`
}
