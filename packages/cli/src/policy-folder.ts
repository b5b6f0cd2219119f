import { readdir, readFile, realpath, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { BUILT_IN_SOURCE, type PolicySource, readPolicy } from '@cordon/engine'
import { PACKS } from '@cordon/packs'
import { CordonError, decodeUtf8, LIMITS } from '@cordon/protocol'

const MAIN_FILE = 'cordon.yaml'
const NOT_POLICY = /^tests$|(^|\/)(\.|node_modules$)/i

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
  const files: Record<string, string> = {}
  for (const path of (await listYaml(folder, '')).sort()) {
    if ((await stat(join(folder, path))).size > LIMITS.policyFileBytes) {
      throw new CordonError('invalid_policy', `${path} is larger than the limit of ${LIMITS.policyFileBytes} bytes`)
    }
    const text = decodeUtf8(await readFile(join(folder, path)), join(folder, path), 'invalid_policy')
    files[path.toLowerCase() === MAIN_FILE ? MAIN_FILE : path] = text
  }
  return files
}

/** Follows links, because a linked folder of rules that was passed over would loosen the policy without a word. */
async function listYaml(root: string, under: string): Promise<string[]> {
  if (under.split('/').length > LIMITS.policyFolderDepth)
    throw new CordonError('invalid_policy', `${under} is deeper than the limit of ${LIMITS.policyFolderDepth} folders`)
  const found: string[] = []
  for (const path of (await readdir(join(root, under))).map((name) => under + name)) {
    if (NOT_POLICY.test(path)) continue
    const entry = await stat(join(root, path)).catch(({ code }: NodeJS.ErrnoException) => {
      throw new CordonError('invalid_policy', `cannot read ${join(root, path)} (${code})`)
    })
    if (entry.isDirectory()) found.push(...(await listYaml(root, `${path}/`)))
    else if (/\.ya?ml$/i.test(path)) found.push(path)
  }
  return found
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
