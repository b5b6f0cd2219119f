import { type Answer, parseOwnJson, refusal, stringifyJson } from '@cordon/protocol'
import { type Completion, type Fabric, forwardHook, reportFault } from '@cordon/runtime'

/** Sends each candidate through the memory gate as the run's own write. One that fails does not fail the checkpoint. */
export function offeringMemories({ nats, log }: Fabric): Completion<'CHECKPOINT'> {
  return async (answer, { memories: candidates }, caller) => {
    if (!candidates) return answer
    const offer = async (candidate: object, at: number): Promise<Answer<'MEMORY_WRITE'>> => {
      // A retry of the checkpoint has the same decision id, so it writes nothing twice.
      const body = Buffer.from(stringifyJson({ ...candidate, eventId: `${answer.decisionId}/${at}` }))
      return forwardHook(nats, { ...caller, hook: 'MEMORY_WRITE' }, body).then(
        (bytes) => parseOwnJson(Buffer.from(bytes).toString()) as Answer<'MEMORY_WRITE'>,
        (error) => refusal(reportFault(log, error)),
      )
    }
    return { ...answer, memories: await Promise.all(candidates.map(offer)) }
  }
}
