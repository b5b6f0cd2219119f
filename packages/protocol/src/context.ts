import { z } from 'zod'
import { JsonObject, Name } from './fields.ts'
import { Label, LabelClaim } from './labels.ts'
import { LIMITS } from './limits.ts'

/** Finds every handle in a text. */
export const HANDLES = /\[cordon:handle:[0-9a-f]{24}\]/g

export const Handle = z
  .string()
  .regex(new RegExp(`^${HANDLES.source}$`), 'must be a handle')
  .describe('Stands for a concealed value, in the run that was given it.')

const Media = z.strictObject({
  type: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'application/pdf']),
  data: z
    .string()
    .regex(/^[A-Za-z0-9+/]+={0,2}$/, 'must be base64')
    .describe('The bytes, in base64.'),
})
export type Media = z.infer<typeof Media>

const ModelCall = z.strictObject({ callId: Name, tool: Name, args: JsonObject })
export type ModelCall = z.infer<typeof ModelCall>

const Thinking = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
    z.strictObject({ type: z.literal('redacted_thinking'), data: z.string() }),
  ])
  .describe("A block of the model's reasoning, exactly as Anthropic's API gave it.")
export type Thinking = z.infer<typeof Thinking>

const outside = {
  slice: Name.optional().describe("What a profile's `slices` know it by. By default, its tool or `default`."),
  verbatim: z.boolean().optional().describe('Keeps HTML comments and hidden elements, as source code needs.'),
}

export const Part = z
  .discriminatedUnion('role', [
    z.strictObject({ role: z.literal('system'), text: z.string() }).describe("The host's own instructions."),
    z.strictObject({ role: z.literal('user'), text: z.string() }).describe("The user's own words."),
    z
      .strictObject({
        role: z.literal('assistant'),
        text: z.string().optional(),
        calls: z.array(ModelCall).optional(),
        thinking: z.array(Thinking).optional(),
      })
      .describe('What the model said earlier in this run.'),
    z.strictObject({ role: z.literal('summary'), text: z.string() }).describe("A summary of this run's earlier turns."),
    z
      .strictObject({ role: z.literal('tool'), callId: Name, text: z.string().optional(), ...outside })
      .describe('What `POST_TOOL` gave for a call. With no text, the model is told that there is no result.'),
    z
      .strictObject({
        role: z.literal('data'),
        text: z.string().optional(),
        media: Media.optional(),
        handle: Handle.optional().describe('Shows the model a concealed value, which taints the run.'),
        source: Name.optional(),
        label: z
          .union([LabelClaim, Label])
          .optional()
          .describe('Untrusted and `INTERNAL` by default. `RECORD` at best.'),
        ...outside,
      })
      .refine(({ text, media, handle }) => [text, media, handle].filter((one) => one !== undefined).length === 1, {
        message: 'needs exactly one of `text`, `media` and `handle`',
      })
      .describe('Anything else: a document, a page, a memory, an image.'),
  ])
  .describe('One piece of what the model is to see.')
export type Part = z.infer<typeof Part>

/** The part of JSON Schema in which the number of possible answers can be counted. */
export interface ReaderSchema {
  type?: 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object' | undefined
  enum?: (string | number | boolean | null)[] | undefined
  minimum?: number | undefined
  maximum?: number | undefined
  multipleOf?: number | undefined
  maxLength?: number | undefined
  items?: ReaderSchema | undefined
  maxItems?: number | undefined
  properties?: Record<string, ReaderSchema> | undefined
  required?: string[] | undefined
  additionalProperties?: false | undefined
  title?: string | undefined
  description?: string | undefined
  $schema?: string | undefined
}

export const ReaderSchema: z.ZodType<ReaderSchema, ReaderSchema> = z
  .strictObject({
    type: z.enum(['boolean', 'integer', 'number', 'string', 'array', 'object']),
    enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).min(1),
    minimum: z.number(),
    maximum: z.number(),
    multipleOf: z.number().positive(),
    maxLength: z.int().min(0),
    items: z.lazy(() => ReaderSchema),
    maxItems: z.int().min(0).max(LIMITS.handles),
    properties: z.record(
      Name,
      z.lazy(() => ReaderSchema),
    ),
    required: z.array(Name),
    additionalProperties: z.literal(false),
    title: z.string(),
    description: z.string(),
    $schema: z.string(),
  })
  .partial()
  .refine((schema) => schema.type !== undefined || schema.enum !== undefined, 'needs `type` or `enum`')
  .refine((schema) => schema.type !== 'array' || schema.items !== undefined, 'an array needs `items`')
  .refine(({ minimum = -Infinity, maximum = Infinity }) => minimum <= maximum, '`minimum` is above `maximum`')
  .refine(
    ({ required = [], properties = {} }) => required.every((name) => Object.hasOwn(properties, name)),
    '`required` names a property that `properties` lacks',
  )
