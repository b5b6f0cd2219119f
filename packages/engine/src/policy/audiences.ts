import { type Audience, compileAudience, type Value } from '@cordon/inspect'
import { LRUCache } from 'lru-cache'
import type { PolicyDocument } from './document.ts'
import type { Path } from './files.ts'
import type { PolicySource, Report } from './read.ts'

/** Files that agents, editors and version control obey without being asked to read them. */
const INSTRUCTION_FILES = [
  ...['AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md', 'SKILL.md', 'cordon.yaml'],
  ...['.cursorrules', '.windsurfrules', '.clinerules', '.mcp.json', '.envrc', '.bashrc', '.zshrc', '.profile'],
  ...['.claude', '.codex', '.cursor', '.gemini', '.windsurf', '.clinerules', '.vscode', '.husky'].map(
    (to) => `${to}/**`,
  ),
  ...['.github/copilot-instructions.md', '.github/instructions/**', '.github/workflows/**', '.git/hooks/**'],
  '.git/config',
]

const NOBODY: Audience = { has: () => false, names: () => false }

export interface Audiences {
  /** The union of these audiences and patterns. A list that denies matches more widely than one that allows. */
  of: (entries: readonly string[], use?: 'deny') => Audience
  known: Audience
  /** Those among the known that outsiders can read. */
  public: Audience
  forbidden: Audience
  instructionFiles: Audience
  /** The fabric's own folders. */
  protectedPaths: readonly string[]
}

export function compileAudiences(document: PolicyDocument, report: Report, source: PolicySource): Audiences {
  const named = new Map(Object.entries(document.audiences))
  const made = new LRUCache<string, Audience>({ max: 10_000 })
  const of: Audiences['of'] = (entries, use) => {
    const key = `${use}\n${entries.join('\n')}`
    const audience =
      made.get(key) ??
      lenient(
        entries.flatMap((entry) => named.get(entry) ?? [entry]),
        use,
      )
    made.set(key, audience)
    return audience
  }
  for (const [path, entries, kind] of listsIn(document))
    for (const [index, entry] of entries.entries()) {
      const problem = kind !== 'patterns' && named.has(entry) ? undefined : problemOf(entry, kind)
      if (problem) report([...path, index], problem)
    }
  return {
    of,
    known: knownAmong(document.known, of),
    public: knownAmong(
      document.known.filter((entry) => typeof entry !== 'string' && entry.public),
      of,
    ),
    forbidden: of(document.forbidden, 'deny'),
    instructionFiles: of([...INSTRUCTION_FILES, ...document.instructionFiles], 'deny'),
    protectedPaths: source.protectedPaths,
  }
}

function knownAmong(entries: PolicyDocument['known'], of: Audiences['of']): Audience {
  const plain = of(entries.filter((entry) => typeof entry === 'string'))
  const typed = entries.flatMap((entry) => (typeof entry === 'string' ? [] : [{ ...entry, audience: of(entry.in) }]))
  const test =
    (method: keyof Audience) =>
    (value: Value): boolean =>
      plain[method](value) ||
      typed.some(({ kind = value.kind, audience }) => kind === value.kind && audience[method](value))
  return { has: test('has'), names: test('names') }
}

/** The policy's own patterns have been checked, so a bad one is a tool's claim about its readers. */
function lenient(patterns: string[], use: 'deny' | undefined): Audience {
  try {
    return compileAudience(patterns, { deny: use === 'deny' })
  } catch {
    return NOBODY
  }
}

/** In a list of `names`, a bare word that names no audience is taken for a slip of the pen rather than for an id. */
type ListKind = 'patterns' | 'names' | 'either'

function problemOf(entry: string, kind: ListKind): string | undefined {
  if (kind === 'names' && /^[\w -]+$/.test(entry)) return `there is no audience "${entry}"`
  try {
    compileAudience([entry])
    return undefined
  } catch (error) {
    return (error as Error).message
  }
}

function* listsIn(document: PolicyDocument): Generator<[Path, string[], ListKind]> {
  for (const [name, patterns] of Object.entries(document.audiences)) yield [['audiences', name], patterns, 'patterns']
  yield [['known'], document.known.map((entry) => (typeof entry === 'string' ? entry : '*')), 'names']
  for (const [index, entry] of document.known.entries())
    if (typeof entry !== 'string') yield [['known', index, 'in'], entry.in, 'either']
  yield [['forbidden'], document.forbidden, 'either']
  for (const key of ['instructionFiles', 'credentialFiles', 'readOnlyFiles', 'buildFiles'] as const)
    yield [[key], document[key], 'either']
  for (const [tool, { args, result }] of Object.entries(document.tools)) {
    for (const [name, argument] of Object.entries(args))
      for (const key of ['allow', 'deny'] as const)
        yield [['tools', tool, 'args', name, key], argument[key] ?? [], 'either']
    const at = ['tools', tool, 'result']
    yield [[...at, 'readers'], result.readers ?? [], 'names']
    yield [[...at, 'author', 'trusted'], result.author?.trusted ?? [], 'either']
    for (const [index, one] of result.when.entries()) {
      yield [[...at, 'when', index, 'in'], one.in, 'either']
      yield [[...at, 'when', index, 'readers'], one.readers ?? [], 'names']
    }
  }
}
