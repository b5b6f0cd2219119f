import { z } from 'zod'
import type { Pin } from './controls.ts'
import { JsonObject, Name } from './fields.ts'

export const ServerName = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    'must be 1 to 64 letters, digits, "_", "-" or ".", starting with a letter or digit',
  )

/** The name by which hooks, policy and pins know a server's tool. No server name holds a slash, so it has one reading. */
export function toolName(server: string, tool: string): string {
  return `${server}/${tool}`
}

/** The server that a tool belongs to, if it belongs to one. */
export function serverOf(name: string): string | undefined {
  const slash = name.indexOf('/')
  return slash > 0 ? name.slice(0, slash) : undefined
}

/** The name under which a launch or a version of a server is pinned. A server may have several of each. */
export function serverPartName(server: string, digest: string): string {
  return toolName(server, `:${digest}`)
}

/** What a call carries: the digest of its tool, if that has a definition, and those of its server's launch and version. */
export function callPin(tool: string | undefined, serverParts: string[]): string {
  return [tool ?? '', ...serverParts].join('.')
}

/** Whether all that a call's pin names is approved. A tool that has ever been pinned needs one. */
export function isPinned(pins: ReadonlyMap<string, Pin>, tool: string, given: string | undefined): boolean {
  if (given === undefined) return !pins.has(tool)
  const [own, ...serverParts] = given.split('.')
  const isApproved = (digest: string): boolean =>
    pins.get(serverPartName(serverOf(tool) ?? '', digest))?.approved === digest
  return (pins.has(tool) ? pins.get(tool)?.approved === own : own === '') && serverParts.every(isApproved)
}

export const PinKind = z
  .enum(['launch', 'server', 'tool'])
  .describe(
    '`launch` is how a server is started or reached, and `server` is its version, capabilities and instructions.',
  )
export type PinKind = z.infer<typeof PinKind>

export const PinStatus = z.enum(['held', 'approved', 'rejected'])
export type PinStatus = z.infer<typeof PinStatus>

export const PinRef = z.object({
  name: Name.describe('`SERVER/TOOL`, `SERVER/:launch` or `SERVER/:server`.'),
  digest: z.string().max(128).describe('The SHA-256 of the definition, with its keys sorted.'),
})
export type PinRef = z.infer<typeof PinRef>

export const DiffLine = z.object({
  change: z.enum(['added', 'removed', 'kept']),
  text: z.string().describe('Control and invisible characters are shown as escapes.'),
  marks: z
    .array(z.tuple([z.int(), z.int()]))
    .optional()
    .describe('Where each changed word starts and ends in `text`.'),
})
export type DiffLine = z.infer<typeof DiffLine>

export const PinView = PinRef.extend({
  server: z.string(),
  kind: PinKind,
  status: PinStatus,
  replaces: z.string().optional().describe('The digest of the approved definition that this one differs from.'),
  diff: z.array(DiffLine).describe('The whole definition, line by line, against the one that it replaces.'),
  offeredBy: z.string().describe('The agent or person that first reported it.'),
  offeredAt: z.string(),
  decidedBy: z.string().optional(),
  decidedAt: z.string().optional(),
})
export type PinView = z.infer<typeof PinView>

/** What a server offers. Before it has been started, there is only its launch. */
export const ServerOffer = z.object({
  server: ServerName.describe("The name that its tools' names start with."),
  launch: JsonObject.describe('The command and its sandbox, or the URL.'),
  identity: JsonObject.optional().describe('Its name, version, capabilities and instructions.'),
  tools: z.array(JsonObject).optional().describe('Every tool definition, whole. It needs `identity`.'),
})
export type ServerOffer = z.infer<typeof ServerOffer>

export const GatewayTool = z.object({
  name: z.string().describe('Its name within its server.'),
  description: z.string().describe('The SHA-256 of its description, without the space around it, in hexadecimal.'),
})
export type GatewayTool = z.infer<typeof GatewayTool>
