import { z } from 'zod'
import { blocks, code, linkTo, number, table } from './markdown.ts'

const optionsOf = (node) => node.anyOf ?? node.oneOf
const isSet = (value) => value !== undefined && !['{}', '[]', '""'].includes(JSON.stringify(value))

/** Writes the schemas of one page as tables of fields. An object with a name is written once, and linked to. */
export class Shapes {
  #names
  #used = new Map()

  /** `exported` is searched for the schemas that have a name. */
  constructor(exported = {}) {
    const objects = Object.entries(exported).filter(([name, schema]) => /^[A-Z]/.test(name) && isObject(schema))
    this.#names = new Map(objects.map(([name, schema]) => [schema._zod.def, name]))
  }

  /** `io` is `input` for what a user writes, and `output` for what comes back. */
  fields(schema, io, head = 'Field') {
    return this.fieldsOf(this.read(schema, io), io, head)
  }

  /** As `fields`, but only a link for an object with a name. */
  reference(schema, io) {
    const node = this.read(schema, io)
    return node.title ? `${this.#type(node, io)}.` : this.fieldsOf(node, io)
  }

  fieldsOf(node, io, head = 'Field') {
    return table([head, 'Type', 'Meaning'], this.#inside(node, '', io))
  }

  read(schema, io) {
    const override = ({ zodSchema, jsonSchema }) => {
      if (this.#names.has(zodSchema._zod.def)) jsonSchema.title = this.#names.get(zodSchema._zod.def)
    }
    return z.toJSONSchema(schema, { io, unrepresentable: 'any', override })
  }

  /** The section for the named objects that the page has linked to. */
  shared() {
    const sections = []
    for (const [name, [node, io]] of this.#used) sections.push(blocks(`### ${name}`, this.fieldsOf(node, io)))
    return sections.length > 0 ? blocks('## Shared shapes', sections.sort()) : ''
  }

  #inside(node, path, io) {
    const prefix = path && `${path}.`
    const below = (inner, at) => (inner.title ? [] : this.#inside(inner, at, io))
    if (isOneOrMany(node)) return below(optionsOf(node)[0], path)
    if (optionsOf(node)) return optionsOf(node).flatMap((option) => this.#variant(option, path, below))
    if (node.items) return below(node.items, `${path}[]`)
    if (!node.properties) return node.additionalProperties ? below(node.additionalProperties, `${prefix}NAME`) : []
    return Object.entries(node.properties).flatMap(([name, field]) => [
      this.#row(prefix + name, field, node.required?.includes(name), io),
      ...below(field, prefix + name),
    ])
  }

  /** A variant's description goes on the field that tells it from the others. */
  #variant(option, path, below) {
    const [first, ...rest] = below(option, path)
    return first ? [[first[0], first[1], first[2] || option.description], ...rest] : []
  }

  #row(path, field, isRequired, io) {
    const flag = io === 'input' ? isRequired && 'required' : !isRequired && 'optional'
    const usual = io === 'input' && isSet(field.default) && `Default: ${code(literal(field.default))}.`
    const meaning = field.description ?? field.items?.description ?? optionsOf(field)?.[0].description
    const join = (glue, ...parts) => parts.filter(Boolean).join(glue)
    return [code(path), join(', ', this.#type(field, io), flag), join(' ', meaning, usual)]
  }

  #type(node, io) {
    if (node.title) {
      if (!this.#used.has(node.title)) this.#used.set(node.title, [node, io])
      return linkTo(node.title)
    }
    if (isOneOrMany(node)) return `one or a list of ${this.#type(optionsOf(node)[0], io)}`
    if ('const' in node || node.enum) return (node.enum ?? [node.const]).map(code).join(', ')
    if (optionsOf(node)) return [...new Set(optionsOf(node).map((option) => this.#type(option, io)))].join(' or ')
    if (node.items) return `list of ${this.#type(node.items, io)}`
    if (Object.keys(node.additionalProperties ?? {}).length > 0)
      return `map to ${this.#type(node.additionalProperties, io)}`
    if (node.$ref) return 'the same shape'
    const hasRange = node.minimum > Number.MIN_SAFE_INTEGER && node.maximum < Number.MAX_SAFE_INTEGER
    const type = [node.type ?? 'any JSON'].flat().join(' or ')
    return hasRange ? `${type}, ${number(node.minimum)} to ${number(node.maximum)}` : type
  }
}

function isOneOrMany(node) {
  const [one, many, ...others] = optionsOf(node) ?? []
  const shape = (option) => JSON.stringify({ ...option, description: undefined })
  return many?.items !== undefined && others.length === 0 && shape(one) === shape(many.items)
}

function isObject(schema) {
  return schema instanceof z.ZodObject || schema instanceof z.ZodDiscriminatedUnion
}

function literal(value) {
  return typeof value === 'string' ? value : JSON.stringify(value)
}
