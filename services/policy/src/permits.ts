import type { Context } from '@cordon/engine'
import { type Body, getPermitKeys, LIMITS, type PermitClaims, permitDigest } from '@cordon/protocol'
import { type Fabric, type Keys, type Plan, type Running, serveOperation } from '@cordon/runtime'

/** Adds a permit to an `allow`, also to one that observe mode is about to give. It leaves only after the commit. */
export async function withPermit(
  keys: Keys,
  plan: Plan<'PRE_TOOL'>,
  body: Body<'PRE_TOOL'>,
  context: Context,
): Promise<Plan<'PRE_TOOL'>> {
  const sign = async (args: unknown = body.args): Promise<string> =>
    keys.sign('permit', claimsOf(await permitDigest(args), body, context))
  if (plan.decision.verdict === 'allow')
    return { ...plan, reply: { ...plan.reply, permit: await sign(plan.reply?.args) } }
  const lifted = context.policy.document.mode === 'observe' ? plan.unenforced?.() : undefined
  if (!lifted) return plan
  const reply = { ...lifted.reply, permit: await sign(lifted.reply?.args) }
  return { ...plan, unenforced: () => ({ ...lifted, reply }) }
}

function claimsOf(args: string, { tool, callId }: Body<'PRE_TOOL'>, context: Context): PermitClaims {
  const { tenant, run, agent, id, now } = context
  const iat = Math.floor(now / 1000)
  return { aud: tool, sub: agent, jti: id, tenant, run, callId, args, iat, exp: iat + LIMITS.permitSeconds }
}

export function servePermitKeys(fabric: Fabric): Running {
  return serveOperation(fabric, getPermitKeys, async () => ({
    keys: fabric.keys.publicKeys('permit').keys.map((key) => ({ ...key })),
  }))
}
