import { type Detector, scanText } from '@cordon/inspect'
import { CordonError } from '@cordon/protocol'

/**
 * Throws `invalid_request` if one of these fields holds a secret. Content can be masked, but a name is recorded as it
 * is and must stay distinct from every other.
 */
export function refuseSecretNames(fields: [field: string, names: unknown][], detectors: Detector[]): void {
  const holdsSecret = (names: unknown): boolean => {
    const { findings, complete } = scanText(textOf(names), { detectors })
    return findings.length > 0 || !complete
  }
  if (!holdsSecret(fields.map(([, names]) => names))) return
  const [path] = fields.find(([, names]) => holdsSecret(names)) ?? []
  if (path) throw new CordonError('invalid_request', `${path}: holds a secret, and names are recorded`, { path })
}

/** The fields of a hook's body that name things. Of a tool's definition only the name counts, and of `bind` the keys. */
export function namesIn(body: object): [string, unknown][] {
  const names: [string, unknown][] = []
  for (const [field, value] of Object.entries(body)) {
    if (NAMING.has(field)) names.push([field, value])
    else if (field === 'bind') names.push([field, Object.keys(value ?? {})])
    else if (field === 'tools' && Array.isArray(value)) names.push([field, value.map((tool) => tool?.name ?? tool)])
  }
  return names
}

const NAMING: ReadonlySet<string> = new Set([
  ...['callId', 'tool', 'user', 'profile', 'label', 'server', 'method'],
  ...['to', 'task', 'contract', 'delegate'],
])

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value : ''
  return (Array.isArray(value) ? value : Object.entries(value)).map(textOf).join(' | ')
}
