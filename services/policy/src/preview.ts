import { escapeControls } from '@cordon/inspect'
import type { Database, StoredEntry } from '@cordon/ledger'
import { type ApprovalPreview, type Json, type Reason, stringifyJson, type ValueOrigin } from '@cordon/protocol'
import { traceParts } from './parts.ts'
import { findPassages, type Search } from './passages.ts'

/** The evidence of a `PRE_TOOL` entry. Its secrets were masked before it was stored. */
interface CallEvidence {
  args?: Record<string, Json>
  cwd?: string
  user?: string
  reasons?: Reason[]
  traced?: { path: string; roles: string[]; origins: ValueOrigin[] }[]
}

type CallPreview = Pick<ApprovalPreview, 'args' | 'cwd' | 'user' | 'reasons'>

/** A call as a person must see it: every argument in full, with its origin, and nothing that a screen would hide. */
export async function previewCall(db: Database, { entry, evidence }: StoredEntry): Promise<CallPreview> {
  const { args, cwd, user, reasons = [], traced = [] } = (evidence ?? {}) as CallEvidence
  const byPath = new Map(traced.map((argument) => [argument.path, argument]))
  const listed = Object.entries(args ?? {}).map(([path, value]) => ({
    roles: [],
    origins: [],
    ...byPath.get(path),
    path,
    value,
  }))
  await findPassages(db, entry, listed.flatMap(searchesOf))
  await traceParts(db, entry, listed)
  const previews = listed.map(({ path, value, roles, origins }) => ({
    path: escapeControls(path),
    value: escapeControls(stringifyJson(value)),
    role: roles.join(', ') || undefined,
    origins: origins.map(escapeFields),
  }))
  return { ...escapeFields({ cwd, user }), reasons: reasons.map(escapeFields), args: args && previews }
}

function searchesOf({ value, origins }: { value: Json; origins: ValueOrigin[] }): Search[] {
  return origins.flatMap((origin) => {
    const text = origin.value ?? value
    return typeof text === 'string' && origin.kind !== 'known' ? [{ origin, text }] : []
  })
}

function escapeFields<T extends object>(fields: T): T {
  const escaped = Object.entries(fields).map(([key, text]) => [
    key,
    typeof text === 'string' ? escapeControls(text) : text,
  ])
  return Object.fromEntries(escaped)
}
