import type { Json } from '@cordon/protocol'
import type { Ajv2020, ValidateFunction } from 'ajv/dist/2020.js'
import { ajv, ajvFormats, re2 } from '../libraries.ts'

/** Says where a value breaks its schema and how, or nothing if it fits. */
export type Validator = (value: Json) => { path: string[]; message: string } | undefined

/** A model writes the text that patterns run on, so they must take linear time. */
const regExp = Object.assign(
  (pattern: string) => {
    const compiled = re2().compile(re2().translateRegExp(pattern))
    return { test: (text: string) => compiled.matcher(text).find(), toString: () => pattern }
  },
  { code: 're2js' },
)

let shared: Ajv2020 | undefined

/** Throws if the schema is not valid, or refers to another document. */
export function compileSchema(schema: Record<string, unknown>): Validator {
  const options = { strictTypes: false, strictTuples: false, addUsedSchema: false, ownProperties: true }
  shared ??= ajvFormats().default(new (ajv().Ajv2020)({ ...options, code: { regExp } })) as Ajv2020
  const { $schema: _draft, ...rest } = schema
  const validate: ValidateFunction = shared.compile(rest)
  shared.removeSchema(rest)
  return (value) => {
    const error = validate(withDoubles(value)) ? undefined : validate.errors?.[0]
    if (!error) return undefined
    const field = error.params.missingProperty ?? error.params.additionalProperty
    return { path: [...error.instancePath.split('/').slice(1), ...(field ? [field] : [])], message: `${error.message}` }
  }
}

function withDoubles(value: Json): unknown {
  if (typeof value === 'bigint') return Number(value)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(withDoubles)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withDoubles(item)]))
}
