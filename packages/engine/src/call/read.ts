import { type Body, canonicalJson } from '@cordon/protocol'
import { flowOf, taints } from '../flow.ts'
import { runFlow } from '../labels.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'
import type { Call } from './call.ts'

export function readCall(state: RunState, body: Body<'PRE_TOOL'>, context: Context): Call {
  const contract = context.policy.tools.get(body.tool)
  const flow = runFlow(state)
  const source = `tool:${body.tool}`
  return {
    body,
    contract,
    sink: contract?.sink,
    arguments: [],
    flow,
    guarded: taints(flow.trust),
    reads: { source, flow: flowOf(source, contract?.result ?? {}), cases: [] },
    digest: context.fingerprint(canonicalJson([body.tool, body.args, body.cwd])),
  }
}
