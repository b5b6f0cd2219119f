import { compilePolicy, type PolicySource } from '@cordon/engine'
import { diffPolicy, explainDecision, type Flip, getPolicy, pushPolicy, resetPolicy } from '@cordon/protocol'
import { callOperation, printRows, printText } from '../client.ts'
import type { ClientOptions } from '../options.ts'
import { loadPolicySource } from '../policy-folder.ts'
import { describeExplanation } from './describe.ts'
import { type FolderOptions, folderOf, sourceIn } from './folder.ts'

interface DiffOptions extends ClientOptions, FolderOptions {
  run?: string
  runs?: number
  exitCode?: boolean
}

export async function push(dir: string | undefined, options: ClientOptions & FolderOptions): Promise<void> {
  const summary = await callOperation(options, pushPolicy, draftOf(await loadPolicySource(folderOf(dir, options))))
  printText(options, summary, describe(summary))
}

export async function reset(options: ClientOptions): Promise<void> {
  const summary = await callOperation(options, resetPolicy, {})
  printText(options, summary, describe(summary))
}

export async function show(options: ClientOptions): Promise<void> {
  const policy = await callOperation(options, getPolicy, {})
  const files = Object.entries(policy.files).map(
    ([name, text]) => `--- # ${name}\n${text.replaceAll('\r\n', '\n').trimEnd()}`,
  )
  printText(options, policy, [`# ${describe(policy)}`, ...files].join('\n'))
}

export async function diff(dir: string | undefined, options: DiffOptions): Promise<void> {
  const { files } = draftOf(await sourceIn(folderOf(dir, options)))
  const result = await callOperation(options, diffPolicy, { files, run: options.run, runs: options.runs })
  const { runs, calls, flips, partial } = result
  const cell = ({ verdict, observed, codes }: Flip['after']): string =>
    `${observed ? `observed ${observed}` : verdict}${codes.length > 0 ? ` (${codes.join(', ')})` : ''}`
  const rows = flips.map(({ id, tool, before, after }) => ({
    decision: id,
    tool,
    recorded: cell(before),
    draft: cell(after),
  }))
  printRows(options, result, rows, 'No verdict would flip.')
  if (!options.json) console.log(`Judged ${calls} calls in ${runs} runs; ${flips.length} would flip.`)
  if (!options.json && partial.length > 0) console.log(`Judged only in part: ${partial.join(', ')}`)
  if (options.exitCode && flips.length > 0) process.exitCode = 1
}

export async function explain(id: string, options: ClientOptions): Promise<void> {
  const explanation = await callOperation(options, explainDecision, { id })
  printText(options, explanation, describeExplanation(explanation))
}

/** Compiled here first, so that an error needs no credential to be found. */
function draftOf(source: PolicySource): Pick<PolicySource, 'files' | 'secrets'> {
  compilePolicy(source)
  return { files: source.files, secrets: source.secrets }
}

function describe({ version, mode, own }: { version: string; mode: string; own: boolean }): string {
  return `Policy ${version} is in force (${own ? "the tenant's own" : 'the default'}, mode ${mode}).`
}
