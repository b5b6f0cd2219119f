import { existsSync } from 'node:fs'

export interface FolderOptions {
  policy?: string
}

/** The folder that a policy command works on. */
export function folderOf(dir: string | undefined, { policy }: FolderOptions): string {
  return policy ?? dir ?? (process.env.CORDON_POLICY || (existsSync('cordon.yaml') ? '.' : 'policy'))
}
