import type { Answer, Json } from '@cordon/protocol'
import { SECRET_REFERENCE } from '@cordon/protocol/ids'
import { parseJson, stringifyJson } from '@cordon/protocol/json'
import { snapshotArgs } from './snapshot.ts'

/** Secrets by name, or a function that fetches one, from a vault for example. */
export type SecretSource =
  Readonly<Record<string, string | undefined>> | ((name: string) => string | undefined | Promise<string | undefined>)

type References = NonNullable<Answer<'PRE_TOOL'>['secrets']>
type Container = Record<string | number, unknown>

export interface Resolved {
  args: unknown
  /** Takes the secrets out of what the tool gives back, before the fabric or the model sees it. */
  mask(value: unknown): unknown
}

/** Puts secrets in at the places that the verdict lists, and nowhere else. Throws if one cannot be had. */
export async function resolveSecrets(
  judged: unknown,
  references: References,
  source: SecretSource | undefined,
): Promise<Resolved> {
  const values = new Map<string, string>()
  for (const name of new Set(references.map(({ name }) => name))) values.set(name, await lookUp(source, name))
  const args = snapshotArgs(judged)
  const places = new Map(references.map(({ path }) => [stringifyJson(path), path]))
  for (const [place, path] of places) {
    const names = references.filter((other) => stringifyJson(other.path) === place).map(({ name }) => name)
    const fill = (reference: string, name: string): string => (names.includes(name) && values.get(name)) || reference
    change(args, path, (text) => text.replace(SECRET_REFERENCE, fill))
  }
  return { args, mask: await masker([...values.values()]) }
}

async function lookUp(source: SecretSource | undefined, name: string): Promise<string> {
  const value = typeof source === 'function' ? await source(name) : source?.[name]
  if (typeof value !== 'string' || value === '') throw new Error(`the host has no secret named "${name}"`)
  return value
}

function change(args: unknown, path: (string | number)[], edit: (text: string) => string): void {
  const parent = path.slice(0, -1).reduce((node: unknown, step) => (node as Container)[step], args) as Container
  const last = path.at(-1) as string | number
  parent[last] = edit(parent[last] as string)
}

async function masker(values: string[]): Promise<Resolved['mask']> {
  const { compileSecrets, maskJson } = await import('./masking.ts')
  const detectors = [compileSecrets(values.map((value) => ({ value, type: 'secret' })))]
  return (value: unknown): unknown => {
    const plain: Json = parseJson(stringifyJson(value ?? null))
    const masked = maskJson(plain, { detectors, formats: false })
    if (!masked.complete) throw new Error('the result is past the limits of the search for secrets')
    return masked.value === plain ? value : masked.value
  }
}
