import { z } from 'zod'
import { PolicyDocument } from '../policy/document.ts'

/** The JSON Schema of one policy file, for editors. No key is required, since a policy may span several files. */
export function policyJsonSchema(): string {
  const schema = z.toJSONSchema(PolicyDocument.partial(), { io: 'input', target: 'draft-7' })
  return `${JSON.stringify({ title: 'Cordon policy', ...schema }, undefined, 2)}\n`
}
