import { realpathSync } from 'node:fs'
import { PROTECTED_FILES } from '@cordon/packs/protected'
import { CordonError } from '@cordon/protocol/errors'
import { fabricPaths, holdsHome } from './folders.ts'

/** What one command may see and change. */
export interface Plan {
  /** A real path. */
  workspace: string
  /** The user has told the host that the agent may change nothing. */
  isReadOnly?: boolean
  readable: string[]
  writable: string[]
  /** Patterns and paths that it can neither read nor change. */
  hidden: string[]
  /** Patterns and paths that it can only read. */
  readOnly: string[]
}

/** Git must write most of its folder, so the survey picks out the parts that it obeys. */
const READ_ONLY = [...PROTECTED_FILES.readOnlyFiles, ...PROTECTED_FILES.instructionFiles].filter(
  (pattern) => pattern !== '.git/**',
)

/** The built-in protections, with what a policy and its approvals add. */
export function planFor(folder: string, more: Partial<Plan> = {}): Plan {
  const workspace = realpathSync(folder)
  if (holdsHome(workspace))
    throw new CordonError('invalid_setting', `${folder} holds your home folder; work in a project's own folder`)
  return {
    workspace,
    isReadOnly: more.isReadOnly,
    readable: more.readable ?? [],
    writable: more.writable ?? [],
    hidden: [...PROTECTED_FILES.credentialFiles, '.cordon', ...fabricPaths(), ...(more.hidden ?? [])],
    readOnly: [...READ_ONLY, ...(more.readOnly ?? [])],
  }
}
