import { classifiedPostTool, serverMessage, userInput } from '@cordon/engine'
import { openClassifier, type Service, serveHook, together } from '@cordon/runtime'

/** Labels what enters a run. */
export const provenanceService: Service = async (fabric) =>
  together(
    serveHook(fabric, 'USER_INPUT', userInput),
    serveHook(
      fabric,
      'POST_TOOL',
      classifiedPostTool(openClassifier(fabric.settings.classifier, fabric.settings.classifierMs)),
    ),
    serveHook(fabric, 'SERVER_MESSAGE', serverMessage),
  )
