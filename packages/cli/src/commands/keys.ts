import type { Command } from 'commander'
import { dataOption } from '../options.ts'

interface KeysOptions {
  data?: string
  revoke?: boolean
}

export function keysCommands(program: Command): void {
  const keys = program.command('keys').description("make and rotate the fabric's keys")
  dataOption(keys.command('init'))
    .description('make the keys that are missing; `cordon up` does this itself')
    .action(init)
  dataOption(keys.command('rotate [purposes...]'))
    .description('start using new keys, for all purposes unless some are named; what the old ones made stays valid')
    .option('--revoke', 'also drop the old signing keys, so that nothing signed with them is accepted')
    .action(rotate)
}

async function init({ data }: KeysOptions): Promise<void> {
  const { createKeys, keysFolder, loadSettings } = await import('../credentials.ts')
  const folder = keysFolder(loadSettings({ data }))
  await createKeys(folder)
  console.log(`The keys are in ${folder}`)
}

async function rotate(purposes: string[], { data, revoke }: KeysOptions): Promise<void> {
  const { handOutKeys, keysFolder, loadSettings, rotateKeys } = await import('../credentials.ts')
  const settings = loadSettings({ data })
  const rotated = await rotateKeys(keysFolder(settings), purposes, { revoke })
  if (settings.secrets) await handOutKeys(keysFolder(settings), settings.secrets)
  for (const { purpose, version } of rotated) console.log(`${purpose}: now at version ${version}`)
}
