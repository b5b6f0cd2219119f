import { z } from 'zod'
import { CordonError, quotable } from './errors.ts'
import { ID_PATTERN, ID_RULE } from './ids.ts'
import type { Json } from './json.ts'
import { LIMITS } from './limits.ts'

export const Id = z.string().regex(ID_PATTERN, `must be ${ID_RULE}`)

/** Names reach database columns, headers and terminals, so they hold no controls or broken characters. */
export const Name = z
  .string()
  .min(1)
  .max(LIMITS.nameLength)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must hold no control characters')

/** Any JSON value. `parseJson` has walked it already, so it is not walked again. */
export const JsonValue = z.unknown().refine((value) => value !== undefined, 'is required') as z.ZodType<Json, Json>

export const JsonObject = z.record(z.string(), JsonValue)

/** Parses `value`, or throws `invalid_request` naming the first field at fault. */
export function parseAs<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const [issue] = parsed.error.issues
  const steps = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])]
  const path = steps.map(String).map(quotable).join('.') || 'body'
  const problem = issue?.code === 'unrecognized_keys' ? 'is not a known field' : issue?.message
  throw new CordonError('invalid_request', `${path}: ${problem}`, { path })
}
