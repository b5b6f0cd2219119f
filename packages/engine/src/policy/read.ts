import { CordonError, isObject, toolName } from '@cordon/protocol'
import type { z } from 'zod'
import { type Alias, joinAliases } from './aliases.ts'
import { PackUse, PolicyDocument } from './document.ts'
import { type Path, type PolicyFile, type Problem, readFile } from './files.ts'
import { Merger } from './merge.ts'

/** All that a policy is compiled from. It is plain JSON. */
export interface PolicySource {
  /** By name, the text of each YAML file. */
  files: Record<string, string>
  /** By name, the text of each pack that `use` may name. */
  packs: Record<string, string>
  /** By name, the value of each secret. */
  secrets: Record<string, string>
  /** Folders that no argument may point into. */
  protectedPaths: string[]
}

/** Notes what is wrong at a path of the document. It becomes an error with its file and line. */
export type Report = (path: Path, message: string) => void

export interface PolicyReading {
  /** Without the entries that are at fault. */
  document: PolicyDocument
  problems: Problem[]
  report: Report
  locate: (path: Path) => Pick<Problem, 'file' | 'line'>
}

const MAIN_FILE = 'cordon.yaml'

/** Parses and merges a policy's files and packs. It never throws: what is wrong is in `problems`. */
export function readPolicy({ files, packs }: Pick<PolicySource, 'files' | 'packs'>): PolicyReading {
  const problems: Problem[] = []
  const merger = new Merger(MAIN_FILE, problems)
  const report: Report = (path, message) => {
    problems.push({ ...merger.locate(path), message: `${path.join('.')}: ${message}` })
  }
  for (const name of Object.keys(files).sort()) merger.add(readFile(name, files[name] as string, problems))
  if (problems.length > 0) merger.data.version ??= 1
  const aliases = addPacks(merger, packs, problems, report)
  const document = joinAliases(withoutDrafts(validate(merger.data, report)), aliases)
  return { document, problems, report, locate: (path) => merger.locate(path) }
}

function withoutDrafts(document: PolicyDocument): PolicyDocument {
  for (const tool of document.unreviewed ?? []) delete document.tools[tool]
  return document
}

export function invalidPolicy(problems: Problem[]): CordonError {
  const sorted = problems.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
  const lines = sorted.map(({ file, line, message }) => `${file}:${line}: ${message}`)
  return new CordonError('invalid_policy', [...new Set(lines)].join('\n'))
}

function addPacks(merger: Merger, packs: PolicySource['packs'], problems: Problem[], report: Report): Alias[] {
  const own = new Set(Object.keys(merger.data.tools ?? {}))
  const entries = Array.isArray(merger.data.use) ? [...merger.data.use] : []
  const used = entries.flatMap((entry, index) => {
    const use = PackUse.safeParse(entry).data
    if (use === undefined) return []
    const { pack, server } = typeof use === 'string' ? { pack: use, server: undefined } : use
    if (Object.hasOwn(packs, pack))
      return [{ pack, server, file: readFile(`pack ${pack}`, packs[pack] as string, problems) }]
    report(['use', index], `there is no pack "${pack}"; there are: ${Object.keys(packs).join(', ') || 'none'}`)
    return []
  })
  const builtIn = new Set(used.flatMap(({ server, file }) => (server ? [] : builtInTools(file))))
  return used.flatMap(({ pack, server, file }) => {
    const mine = new Set(builtInTools(file))
    const hasPlainName = (tool: string): boolean => !server && (mine.has(tool) || !builtIn.has(tool))
    merger.add(file, { prefixesOf: (tool) => [...(hasPlainName(tool) ? [''] : []), toolName(server ?? pack, '')] })
    return Object.keys(file.data.tools ?? {})
      .filter(hasPlainName)
      .map((plain) => ({ plain, served: toolName(pack, plain), isOverridden: own.has(toolName(pack, plain)) }))
  })
}

/** A coding agent's own tools keep their plain names when a server has tools of the same name. */
function builtInTools({ data }: PolicyFile): string[] {
  return Object.entries(data.tools ?? {}).flatMap(([tool, contract]) =>
    isObject(contract) && contract.uses ? [tool] : [],
  )
}

/** Drops the entries at fault and parses the rest, so that later stages can report their problems in the same go. */
function validate(data: Record<string, unknown>, report: Report): PolicyDocument {
  const parsed = PolicyDocument.safeParse(data, { error: wordIssue })
  if (parsed.success) return parsed.data
  const rest = structuredClone(data)
  for (const [path, message] of parsed.error.issues.flatMap((issue) => faultsOf(issue, []))) {
    report(path, message)
    const [key, name] = path as [string, string | number | undefined]
    if (typeof name === 'string') delete (rest[key] as Record<string, unknown> | undefined)?.[name]
    else delete rest[key]
  }
  return PolicyDocument.safeParse({ ...rest, version: 1 }).data ?? PolicyDocument.parse({ version: 1 })
}

export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required'
  return issue.code === 'invalid_value' ? `must be one of ${issue.values.join(', ')}` : undefined
}

export function faultsOf(issue: z.core.$ZodIssue, parent: Path): [Path, string][] {
  const path = [...parent, ...issue.path]
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => [[...path, key], 'is not a known key'])
  const fitting = issue.code === 'invalid_union' ? issue.errors.find(hasRightType) : undefined
  return fitting ? fitting.flatMap((inner) => faultsOf(inner, path)) : [[path, issue.message]]
}

function hasRightType(issues: z.core.$ZodIssue[]): boolean {
  return !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0)
}
