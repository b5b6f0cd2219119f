import { postTool, serverMessage, userInput } from '@cordon/engine'
import { type Service, serveHook, together } from '@cordon/runtime'

/** Labels what enters a run. */
export const provenanceService: Service = async (fabric) =>
  together(
    serveHook(fabric, 'USER_INPUT', userInput),
    serveHook(fabric, 'POST_TOOL', postTool),
    serveHook(fabric, 'SERVER_MESSAGE', serverMessage),
  )
