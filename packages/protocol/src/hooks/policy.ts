import { z } from 'zod'
import { JsonObject, Name } from '../fields.ts'
import { defineHook } from './define.ts'

export const PRE_TOOL = defineHook({
  service: 'policy',
  summary: 'Decides whether a tool call may run.',
  body: {
    callId: Name.describe('An allowed call id is never allowed again. A held one may be sent again.'),
    tool: Name,
    args: JsonObject,
    cwd: z.string().optional().describe('The folder that relative paths start from.'),
    pin: Name.optional().describe('The digest of the tool definition that the caller is about to run.'),
    sandboxed: z.boolean().optional().describe('The host runs this call in a sandbox.'),
    permit: z.boolean().optional().describe('Asks for a signed permit with an `allow`.'),
  },
  reply: {
    approval: z.object({ id: z.string(), url: z.string().optional(), expiresAt: z.string().optional() }),
    args: JsonObject.describe('What the tool gets instead.'),
    permit: z.string().describe("A short-lived JWT for this exact call, for the tool's own back end."),
  },
})

export const POST_MODEL = defineHook({
  service: 'policy',
  summary: "Checks the model's answer before the user sees it.",
  body: { text: z.string() },
  reply: { text: z.string().describe('What the user gets instead.') },
})
