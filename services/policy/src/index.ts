import { postModel, readBack } from '@cordon/engine'
import { offloaded, type Service, serveHook, together } from '@cordon/runtime'
import { serveApprovals } from './approvals.ts'
import { confirmHandler } from './confirm.ts'
import { serveExplanations } from './explain.ts'
import { servePermitKeys } from './permits.ts'
import { servePins } from './pins/index.ts'
import { servePolicies } from './policies.ts'
import { preToolHandler } from './pre-tool.ts'
import { serveStanding } from './standing.ts'

/** Decides tool calls and answers, and keeps approvals and each tenant's policy. */
export const policyService: Service = async (fabric) =>
  together(
    serveHook(fabric, 'PRE_TOOL', preToolHandler(fabric)),
    serveHook(fabric, 'CONFIRM', confirmHandler(fabric)),
    serveHook(fabric, 'POST_MODEL', offloaded('POST_MODEL', postModel)),
    serveHook(fabric, 'READ_BACK', offloaded('READ_BACK', readBack)),
    serveApprovals(fabric),
    servePins(fabric),
    serveStanding(fabric),
    servePermitKeys(fabric),
    servePolicies(fabric),
    serveExplanations(fabric),
  )
