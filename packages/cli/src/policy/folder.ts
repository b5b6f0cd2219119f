import { existsSync } from 'node:fs'
import { BUILT_IN_SOURCE, type PolicySource } from '@cordon/engine'
import { PACKS } from '@cordon/packs'
import { readPolicyFiles } from '../policy-folder.ts'

export interface FolderOptions {
  policy?: string
}

/** The folder that a policy command works on. */
export function folderOf(dir: string | undefined, { policy }: FolderOptions): string {
  return policy ?? dir ?? (process.env.CORDON_POLICY || (existsSync('cordon.yaml') ? '.' : 'policy'))
}

/** The policy without the values of its secrets, so that it can be checked where they are not set. */
export async function sourceIn(folder: string): Promise<PolicySource> {
  return { ...BUILT_IN_SOURCE, packs: PACKS, files: await readPolicyFiles(folder) }
}
