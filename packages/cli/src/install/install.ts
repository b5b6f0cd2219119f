import { existsSync } from 'node:fs'
import { chmod, mkdir, readFile, realpath, rename, stat, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { CordonError } from '@cordon/protocol/errors'
import { localFabricFile } from '@cordon/protocol/local'
import type { HostName } from '../hook/hosts.ts'
import { LAYOUTS, withHooks, withoutHooks } from './settings.ts'

export interface InstallOptions {
  project?: boolean
  link?: boolean
  undo?: boolean
}

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024
const SWITCHED_OFF = /"disableAllHooks"\s*:\s*true|"hooksConfig"\s*:\s*\{[^}]*"enabled"\s*:\s*false/
const SEPARATION = `Code that the agent runs as the fabric's OS user can read the fabric's keys. To rule that out,
run \`cordon up\` as another user, and give the agent only CORDON_URL and a CORDON_TOKEN from
  cordon token --role runtime --subject NAME --ttl 12h`

/** Adds Cordon's hooks to a host's settings, or takes them out, and says what happened. */
export async function install(host: HostName, { project, link, undo }: InstallOptions): Promise<string> {
  const file = settingsFile(host, project)
  const command = await hookCommand(host, link)
  const { before, after } = await edit(file, (text) =>
    undo ? withoutHooks(text, host) : withHooks(text, host, command),
  )
  if (undo) return before === after ? `${file} has no hooks of Cordon's.` : `Took Cordon's hooks out of ${file}.`
  const hasFabric = process.env.CORDON_URL || existsSync(localFabricFile(process.env))
  return [
    before === after ? `${file} already has Cordon's hooks.` : `Added Cordon's hooks to ${file}.`,
    `Restart the agent to load them. To undo: cordon install ${host}${project ? ' --project' : ''} --undo`,
    SWITCHED_OFF.test(after) && 'Warning: that file switches all hooks off, so nothing is protected yet.',
    !hasFabric && 'No fabric was found, and the agent is blocked without one. Start one with `cordon up`.',
    `The built-in policy covers this agent's tools. A policy of your own needs \`use: [${host}]\`.`,
    `\n${SEPARATION}`,
  ]
    .filter(Boolean)
    .join('\n')
}

function settingsFile(host: HostName, project?: boolean): string {
  const { folder, variable, userFile, projectFile } = LAYOUTS[host]
  if (project) return resolve(folder, projectFile)
  return resolve((variable && process.env[variable]) || join(homedir(), folder), userFile)
}

/** Full paths, so that no project's PATH chooses the program. If it cannot even start, the shell blocks for it. */
async function hookCommand(host: HostName, link?: boolean): Promise<string> {
  const program = [process.execPath, await realpath(process.argv[1] as string)]
  const quoted = program.map((path) => `'${path.replaceAll("'", String.raw`'\''`)}'`)
  return `${quoted.join(' ')} hook ${host}${link ? ' --link' : ''} || exit 2`
}

async function edit(file: string, change: (text: string) => string): Promise<{ before: string; after: string }> {
  try {
    const isNew = !existsSync(file)
    const target = isNew ? file : await realpath(file)
    const before = (isNew ? '' : await readText(target)).replace(/^\s*$/, '{}\n')
    const after = change(before)
    if (after !== before) await replace(target, after, isNew ? 0o600 : (await stat(target)).mode)
    return { before, after }
  } catch (cause) {
    throw new CordonError('invalid_setting', `${file} was left as it is: ${(cause as Error).message}`, { cause })
  }
}

async function readText(file: string): Promise<string> {
  if ((await stat(file)).size > MAX_SETTINGS_BYTES) throw new Error(`it is larger than ${MAX_SETTINGS_BYTES} bytes`)
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(file))
}

async function replace(file: string, text: string, mode: number): Promise<void> {
  const draft = `${file}.${process.pid}.tmp`
  await mkdir(dirname(file), { recursive: true })
  await writeFile(draft, text, { mode, flush: true })
  await chmod(draft, mode)
  await rename(draft, file)
}
