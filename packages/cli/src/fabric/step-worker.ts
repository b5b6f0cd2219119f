import {
  type Job,
  type JobResult,
  messageReceive,
  messageSend,
  postModel,
  postTool,
  preTool,
  readBack,
  runJob,
  type Step,
  serverMessage,
  userInput,
} from '@cordon/engine'
import type { Hook } from '@cordon/protocol'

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
