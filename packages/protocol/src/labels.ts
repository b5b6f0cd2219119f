import { z } from 'zod'
import { Name } from './fields.ts'

export const Trust = z
  .enum(['HOST', 'USER', 'RECORD', 'SCOPED_AGENT_OUTPUT', 'UNTRUSTED_EXTERNAL'])
  .describe('High to low.')
export type Trust = z.infer<typeof Trust>

export const DataClass = z.enum(['PUBLIC', 'INTERNAL', 'RESTRICTED']).describe('Open to closed.')
export type DataClass = z.infer<typeof DataClass>

export const ToolSink = z.enum([
  'NONE',
  'WRITE',
  'FETCH',
  'SEND',
  'PUBLISH',
  'PAY',
  'DELETE',
  'PERMISSION_CHANGE',
  'EXECUTE',
  'SECRET_ACCESS',
])
export type ToolSink = z.infer<typeof ToolSink>

/** The sinks of tools, and those that have hooks of their own. */
export const Sink = z.enum([...ToolSink.options, 'MEMORY', 'DELEGATE', 'MODEL', 'ANSWER'])
export type Sink = z.infer<typeof Sink>

export const ContentRole = z.enum(['INSTRUCTION', 'DATA', 'TOOL_METADATA', 'MEMORY', 'AGENT_MESSAGE'])
export type ContentRole = z.infer<typeof ContentRole>

export const Label = z.object({
  sourceRef: z.string().describe('Where the content came from. Recall starts from this name.'),
  tenantId: z.string(),
  author: z.string().optional().describe('Who wrote it, if the contract says where to look.'),
  receivedAt: z.string().describe('An ISO 8601 time.'),
  digest: z.string().describe('The SHA-256 of the content. In events and timelines, its alias.'),
  trust: Trust,
  contentRole: ContentRole.describe('What the content is to the model.'),
  taint: z.array(z.string()).describe('Why the content cannot be trusted. Empty if it can.'),
  data: DataClass,
  readers: z.array(z.string()).optional().describe('Who may receive it. With none given, any grounded destination.'),
  allowedSinks: z.array(Sink).optional().describe('The only sinks that it may go to.'),
  forbiddenSinks: z.array(Sink).optional().describe('Sinks that it may never go to.'),
  derivedFrom: z.array(z.string()).describe('The sources that it derives from.'),
})
export type Label = z.infer<typeof Label>

export const LabelClaim = z
  .strictObject({
    trust: Trust,
    data: DataClass,
    readers: z.array(Name),
    allowedSinks: z.array(Sink),
    forbiddenSinks: z.array(Sink),
  })
  .partial()
  .describe('What a tool or a peer says of its own content. It can only tighten the label.')
export type LabelClaim = z.infer<typeof LabelClaim>
