import { z } from 'zod'
import { Name } from '../fields.ts'
import type { ServiceName } from '../services.ts'

export interface HookDefinition<Body extends z.ZodObject = z.ZodObject, Reply extends z.ZodObject = z.ZodObject> {
  service: ServiceName
  summary: string
  body: Body
  /** What the answer adds to the verdict. */
  reply: Reply
}

const eventId = Name.optional().describe('Makes a retry safe: the same id and body get the same answer.')

/** A body refuses unknown fields, so that a misspelt one cannot silently loosen anything. */
export function defineHook<Body extends z.ZodRawShape, Reply extends z.ZodRawShape>(hook: {
  service: ServiceName
  summary: string
  body: Body
  reply: Reply
}): HookDefinition<z.ZodObject<Body & { eventId: typeof eventId }, z.core.$strict>, z.ZodObject<Reply>> {
  return { ...hook, body: z.strictObject({ ...hook.body, eventId }), reply: z.object(hook.reply) }
}
