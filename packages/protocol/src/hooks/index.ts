import type { z } from 'zod'
import type { BaseAnswer } from '../answers.ts'
import { A2A_RECEIVE, A2A_SEND } from './a2a.ts'
import { CHECKPOINT, PRE_MODEL, READER_JOIN, READER_OPEN, READER_RETURN } from './context.ts'
import { TASK_COMPLETED } from './incident.ts'
import { SERVER_MESSAGE, TOOL_LIST } from './mcp.ts'
import { MEMORY_RECALL, MEMORY_WRITE } from './memory.ts'
import { CONFIRM, POST_MODEL, PRE_TOOL, READ_BACK } from './policy.ts'
import { POST_TOOL, READING, TRANSCRIPT, USER_INPUT } from './provenance.ts'

export const HOOKS = {
  USER_INPUT,
  PRE_TOOL,
  CONFIRM,
  POST_TOOL,
  POST_MODEL,
  TRANSCRIPT,
  READING,
  MEMORY_WRITE,
  MEMORY_RECALL,
  A2A_SEND,
  A2A_RECEIVE,
  PRE_MODEL,
  CHECKPOINT,
  READER_OPEN,
  READER_JOIN,
  READER_RETURN,
  TOOL_LIST,
  SERVER_MESSAGE,
  READ_BACK,
  TASK_COMPLETED,
}

export type Hook = keyof typeof HOOKS
/** A hook's body as a caller writes it. */
export type HookInput<H extends Hook> = z.input<(typeof HOOKS)[H]['body']>
/** A hook's body once parsed. */
export type Body<H extends Hook> = z.output<(typeof HOOKS)[H]['body']>
/** What an answer may add to the verdict. */
export type Reply<H extends Hook> = Partial<z.output<(typeof HOOKS)[H]['reply']>>
export type Answer<H extends Hook> = BaseAnswer & Reply<H>
