import { z } from 'zod'
import { Id, Name } from './fields.ts'
import { ID_PATTERN } from './ids.ts'
import { DataClass, Sink, Trust } from './labels.ts'
import { LIMITS } from './limits.ts'

export const AgentAddress = z
  .string()
  .refine(
    (address) => address.split('/', 3).every((part, at) => at < 2 && ID_PATTERN.test(part)),
    'must be the id of an agent, or PEER/AGENT',
  )

const Count = z.int().min(0)

export const Delegation = z
  .strictObject({
    profile: Name.optional().describe("A profile that applies beside the parent's."),
    tools: z.array(Name).optional().describe("Those of the parent's tools that the child may use."),
    calls: Count.optional().describe('How many tool calls the child and its own children may make.'),
    budgets: z
      .record(Name, z.number().min(0))
      .optional()
      .describe("By id, the child's share of a budget of the policy."),
    readers: z.array(Name).optional().describe("The only audiences that may get the child's output."),
    depth: Count.optional().describe('How many further levels of children there may be.'),
    turns: Count.optional().describe('How many messages the child and its own children may send.'),
    lifetimeSeconds: z.int().min(1).optional().describe('How long after sending the child may act.'),
    grounded: z.boolean().default(true).describe("Whether the values that the parent's user named are passed on."),
  })
  .describe('Hands a task to a child run. Every field can only narrow what the parent has.')
export type Delegation = z.infer<typeof Delegation>

/** What anyone who holds an envelope can read. It names no run, source or reader. */
export const EnvelopeClaims = z.object({
  /** The sender's tenant. */
  tenant: Id,
  sub: Id,
  aud: Id,
  /** For another fabric: the tenant there, and the keys by which the sender knows that fabric. */
  peer: z.object({ tenant: Id, keys: z.array(z.string()).max(LIMITS.peerKeys) }).optional(),
  jti: Id,
  iat: z.int(),
  exp: z.int(),
  task: Name,
  contract: Name.optional(),
  scope: z.enum(['message', 'delegation']),
  label: z.object({
    trust: Trust,
    data: DataClass,
    forbiddenSinks: z.array(Sink).max(Sink.options.length),
    /** Not everyone may read it, so another fabric lets it go back to the sender only. */
    limited: z.boolean(),
  }),
  /** The SHA-256 of `content`. */
  digest: z.string(),
  /** Within a tenant, a ciphertext that only the fabric opens. For a peer, the message as JSON text. */
  content: z.string(),
})
export type EnvelopeClaims = z.infer<typeof EnvelopeClaims>
