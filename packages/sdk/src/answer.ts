import type { BaseAnswer } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'
import { isObject, parseJson } from '@cordon/protocol/json'
import type { Response } from './transport.ts'

/** Checks what an enforcement point acts on. It is written by hand so that a hook process need not load zod. */
export function readAnswer({ ok, text }: Response): BaseAnswer {
  const answer = parsed(text)
  if (isAnswer(answer) && (ok || answer.verdict === 'deny')) return answer
  throw new CordonError('malformed_answer', 'the fabric is unavailable: what came back was not a verdict')
}

function parsed(text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}

function isAnswer(answer: unknown): answer is BaseAnswer {
  if (!isObject(answer)) return false
  const { verdict, decisionId, reasons, args, text, approval, confirm } = answer
  return (
    (verdict === 'allow' || verdict === 'ask' || verdict === 'deny') &&
    typeof decisionId === 'string' &&
    Array.isArray(reasons) &&
    reasons.every((reason) => isObject(reason) && typeof reason.code === 'string') &&
    (args === undefined || isObject(args)) &&
    (text === undefined || typeof text === 'string') &&
    (confirm === undefined ||
      (isObject(confirm) && typeof confirm.id === 'string' && typeof confirm.text === 'string')) &&
    (approval === undefined || (isObject(approval) && typeof approval.id === 'string'))
  )
}
