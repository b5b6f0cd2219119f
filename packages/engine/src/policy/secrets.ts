import { compileSecrets, type Detector, MIN_SECRET_LENGTH } from '@cordon/inspect'
import type { PolicyDocument } from './document.ts'
import type { PolicySource, Report } from './read.ts'

/** The types under which values, rather than formats, are found. */
export const BY_VALUE = { secret: 'known-secret', canary: 'canary', restricted: 'restricted' } as const

/** Finds the policy's secrets and canaries by value. */
export function compileDetectors({ canaries }: PolicyDocument, report: Report, { secrets }: PolicySource): Detector[] {
  const entries = canaries.map((value) => ({ value, type: BY_VALUE.canary as string }))
  for (const [name, value] of Object.entries(secrets)) {
    if (value.length >= MIN_SECRET_LENGTH) entries.push({ value, type: BY_VALUE.secret })
    else report(['secrets', name], `a secret needs at least ${MIN_SECRET_LENGTH} characters to be found again`)
  }
  return entries.length > 0 ? [compileSecrets(entries)] : []
}
