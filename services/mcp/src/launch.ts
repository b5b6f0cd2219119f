import { CordonError } from '@cordon/protocol'
import type { ServerEntry } from './config.ts'
import { type Fields, mapLeaves } from './wire/objects.ts'

const REFERENCE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g
const CREDENTIAL_NAME = /(TOKEN|KEY|SECRET|PASSWORD)$/i
const JWT = /eyJ[\w-]+\.([\w-]+)\./g

/**
 * What a person reviews and the pin covers: the entry as written, with its `${NAME}` references unresolved.
 * The values of headers and of credential variables are left out, so that rotating one needs no review.
 */
export function launchOf(entry: ServerEntry): Fields {
  const roots: Fields = entry.roots ? { roots: true } : {}
  if ('url' in entry) return { url: entry.url, headers: Object.keys(entry.headers).sort(), ...roots }
  const { command, args, cwd, sandbox } = entry
  const env = Object.entries(entry.env).map(([name, value]) => [
    name,
    CREDENTIAL_NAME.test(name) && value.search(REFERENCE) === -1 ? '(not shown)' : value,
  ])
  return { command, args, env: Object.fromEntries(env), ...(cwd && { cwd }), sandbox: sandbox ?? false, ...roots }
}

/** Resolves `${NAME}` and `${NAME:-default}`. Throws for an unset variable, and for a Cordon token in any value. */
export function resolveEntry<Entry extends ServerEntry>(entry: Entry, env: NodeJS.ProcessEnv): Entry {
  return mapLeaves(entry, (leaf) => (typeof leaf === 'string' ? withoutToken(expand(leaf, env)) : leaf))
}

function expand(text: string, env: NodeJS.ProcessEnv): string {
  return text.replace(REFERENCE, (_, name: string, fallback?: string) => {
    if (/^CORDON_/i.test(name)) throw new CordonError('invalid_setting', `a server is never given ${name}`)
    const value = fallback === undefined ? env[name] : env[name] || fallback
    if (value === undefined) throw new CordonError('invalid_setting', `the variable ${name} is not set`)
    return value
  })
}

function withoutToken(text: string): string {
  for (const [, claims = ''] of text.matchAll(JWT))
    if (Buffer.from(claims, 'base64url').includes('"aud":"cordon"'))
      throw new CordonError('invalid_setting', 'a server is never given a Cordon token')
  return text
}
