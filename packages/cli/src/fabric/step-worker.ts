import { getPriority, setPriority } from 'node:os'
import {
  compilePolicy,
  type Job,
  type JobResult,
  messageReceive,
  messageSend,
  type PolicySource,
  postModel,
  postTool,
  preTool,
  readBack,
  runJob,
  type Step,
  serverMessage,
  userInput,
} from '@cordon/engine'
import { errorBody, type Hook, toCordonError } from '@cordon/protocol'
import type { CheckedPolicy } from '@cordon/runtime'

/** Large inputs yield the processor to small ones. Only on Linux does a thread have a priority of its own. */
const NICENESS = 5
if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + NICENESS))

/** The steps that services pass to `offloaded`. */
const STEPS: { [H in Hook]?: () => Step<H, never> | Promise<Step<H, never>> } = {
  USER_INPUT: () => userInput,
  PRE_TOOL: () => preTool,
  POST_TOOL: () => postTool,
  POST_MODEL: () => postModel,
  READ_BACK: () => readBack,
  SERVER_MESSAGE: () => serverMessage,
  A2A_SEND: () => messageSend,
  A2A_RECEIVE: () => messageReceive,
  CHECKPOINT: async () => (await import('@cordon/service-context')).labelSummary,
  PRE_MODEL: async () => (await import('@cordon/service-context')).preModel,
}

/** What a worker thread does with each large input. */
export default async function work<H extends Hook>(job: Job<H>): Promise<JobResult<H>> {
  const load = STEPS[job.hook]
  if (!load) throw new Error(`no worker has a step for ${job.hook}`)
  return runJob(await load(), job)
}

/** Reading a policy's files takes most of the time of compiling it. */
export function checkPolicy(source: PolicySource): CheckedPolicy {
  try {
    const { document, version } = compilePolicy(source)
    return { document, version }
  } catch (error) {
    return errorBody(toCordonError(error))
  }
}
