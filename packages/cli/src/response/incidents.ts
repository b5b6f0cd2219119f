import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { escapeControls } from '@cordon/inspect'
import {
  bundleIncident,
  configureDetection,
  type Detection,
  type DetectionName,
  type DetectionSettings,
  getIncident,
  type Incident,
  type IncidentDetail,
  listDetections,
  listIncidents,
  makeRegression,
  noteIncident,
  stringifyJson,
  updateIncident,
} from '@cordon/protocol'
import { callOperation, printFields, printRows, printText } from '../client.ts'
import type { ClientOptions } from '../options.ts'
import { fileFault, type PageOptions, printPage, writeOut } from './output.ts'

export async function list(options: PageOptions & Partial<Pick<Incident, 'status' | 'run'>>): Promise<void> {
  const { limit, after, status, run } = options
  const page = await callOperation(options, listIncidents, { limit, after, status, run })
  const rowOf = ({ id, openedAt: opened, severity, status, run, title }: Incident): Record<string, unknown> => {
    return { id, opened, severity, status, run, title }
  }
  printPage(options, page, rowOf, 'No incidents.')
}

export async function show(id: string, options: ClientOptions): Promise<void> {
  printIncident(options, await callOperation(options, getIncident, { id }))
}

export async function update(
  id: string,
  options: ClientOptions & Partial<Pick<Incident, 'status' | 'severity'>> & { owner?: string | false },
): Promise<void> {
  const { status, severity, owner } = options
  printIncident(
    options,
    await callOperation(options, updateIncident, { id, status, severity, owner: owner === false ? null : owner }),
  )
}

export async function note(id: string, text: string, options: ClientOptions): Promise<void> {
  printIncident(options, await callOperation(options, noteIncident, { id, text }))
}

function printIncident(options: ClientOptions, incident: IncidentDetail): void {
  const { tags, sources, decisions, notes, containments, ...fields } = incident
  printFields(options, incident, {
    ...fields,
    tags: tags.join(', '),
    sources: sources.join(', '),
    decisions: decisions.join(', '),
    containments: containments
      .map(({ scope, target, undoneAt }) => `${scope} ${target}${undoneAt ? ' (undone)' : ''}`)
      .join(', '),
    ...Object.fromEntries(
      notes.map(({ author, at, text }, index) => [`note ${index + 1}`, `${at} ${author}: ${text}`]),
    ),
  })
}

export async function bundle(id: string, options: ClientOptions & { out?: string }): Promise<void> {
  const made = await callOperation(options, bundleIncident, { id })
  if (options.out) await writeOut(options.out, [`${stringifyJson(made)}\n`])
  else printText({ json: true }, made, '')
}

export async function regression(id: string, options: ClientOptions & { policy?: string }): Promise<void> {
  const made = await callOperation(options, makeRegression, { id })
  if (made.problem)
    console.error(
      `cordon: the policy in force fails this case, so it is not counted as coverage: ${escapeControls(made.problem)}`,
    )
  if (!options.policy) return printText(options, made, made.yaml.trimEnd())
  const folder = join(options.policy, 'tests')
  await mkdir(folder).catch(
    (error: NodeJS.ErrnoException) => error.code === 'EEXIST' || fileFault('write', folder, error),
  )
  await writeOut(join(folder, made.fileName), [made.yaml])
}

export async function detections(options: ClientOptions): Promise<void> {
  const found = await callOperation(options, listDetections, {})
  printRows(options, found, found.items.map(detectionRow), '')
}

export async function configure(
  name: DetectionName,
  options: ClientOptions & Partial<DetectionSettings>,
): Promise<void> {
  const { enabled, severity, openAfter, contain, containAfter } = options
  const changed = await callOperation(options, configureDetection, {
    name,
    enabled,
    severity,
    openAfter,
    contain,
    containAfter,
  })
  printRows(options, changed, [detectionRow(changed)], '')
}

function detectionRow({
  name,
  enabled,
  severity,
  openAfter,
  contain,
  containAfter,
  title,
}: Detection): Record<string, unknown> {
  const freezes = contain === 'none' ? 'nothing' : `${contain} after ${containAfter}`
  return { name, opens: enabled ? `after ${openAfter}` : 'never', severity, freezes, title }
}
