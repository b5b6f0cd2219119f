import { postModel, preTool } from '@cordon/engine'
import { type Service, serveHook, together } from '@cordon/runtime'

/** Decides tool calls and answers. */
export const policyService: Service = async (fabric) =>
  together(serveHook(fabric, 'PRE_TOOL', preTool), serveHook(fabric, 'POST_MODEL', postModel))
