import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve, sep } from 'node:path'
import { BUILT_IN_SOURCE, type PolicySource, readPolicy } from '@cordon/engine'
import { PACKS } from '@cordon/packs'
import { CordonError } from '@cordon/protocol'

const MAIN_FILE = 'cordon.yaml'
const MAX_FILE_BYTES = 4 * 1024 * 1024

/** Reads a policy folder, with the secrets that it names. With no folder, gives the built-in policy. */
export async function loadPolicySource(
  folder: string | undefined,
  protectedPaths: string[] = [],
): Promise<PolicySource> {
  const files = folder === undefined ? BUILT_IN_SOURCE.files : await readPolicyFiles(folder)
  const named = [...protectedPaths, ...(folder === undefined ? [] : [folder])].map((path) => resolve(path))
  const real = await Promise.all(named.map((path) => realpath(path).catch(() => path)))
  return { files, packs: PACKS, secrets: secretsOf(files), protectedPaths: [...new Set([...named, ...real])] }
}

/** The YAML files of a policy, by their path in the folder. Cases under `tests/` and hidden files are not policy. */
export async function readPolicyFiles(folder: string): Promise<Record<string, string>> {
  const names = await readdir(folder).catch(({ code }: NodeJS.ErrnoException) => {
    throw new CordonError('invalid_policy', `cannot read the policy folder ${folder} (${code})`)
  })
  if (!names.some((name) => name.toLowerCase() === MAIN_FILE)) {
    throw new CordonError('invalid_policy', `${folder} has no ${MAIN_FILE}; \`cordon policy init\` drafts one`)
  }
  const paths = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll(sep, '/'))
  const files: Record<string, string> = {}
  for (const path of paths.filter((one) => /\.ya?ml$/i.test(one) && !/^tests\/|(^|\/)\./i.test(one)).sort()) {
    if ((await stat(join(folder, path))).size > MAX_FILE_BYTES) {
      throw new CordonError('invalid_policy', `${path} is larger than the limit of ${MAX_FILE_BYTES} bytes`)
    }
    files[path.toLowerCase() === MAIN_FILE ? MAIN_FILE : path] = await readFile(join(folder, path), 'utf8')
  }
  return files
}

function secretsOf(files: PolicySource['files']): PolicySource['secrets'] {
  const { document, locate } = readPolicy({ files, packs: PACKS })
  const secrets: PolicySource['secrets'] = {}
  for (const [name, { env }] of Object.entries(document.secrets ?? {})) {
    if (env === undefined) continue
    const value = process.env[env]
    const { file, line } = locate(['secrets', name])
    if (!value)
      throw new CordonError('invalid_policy', `${file}:${line}: secrets.${name}: the variable ${env} is not set`)
    secrets[name] = value
  }
  return secrets
}
