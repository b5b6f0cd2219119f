import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { CordonError } from '@cordon/protocol'
import { replaceFile, type Settings } from '@cordon/runtime'

/** The part of the secrets folder that holds everything. No running service sees it. */
export const ADMIN = 'admin'

export function secretsFolder({ secrets }: Settings): string {
  if (!secrets) throw new CordonError('invalid_setting', 'set CORDON_SECRETS to the folder for the secrets')
  return secrets
}

/** The password of this name, which is the one `given`, or is made if there is none yet. */
export async function passwordOf(secrets: string, name: string, given?: string): Promise<string> {
  const file = join(secrets, ADMIN, 'passwords', name)
  if (given || !existsSync(file)) await writeSecret(file, given || randomBytes(32).toString('hex'))
  return (await readFile(file, 'utf8')).trim()
}

export async function writeSecret(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 })
  await replaceFile(file, text)
}
