import type { Json } from '@cordon/protocol'
import { CordonError } from '@cordon/protocol/errors'

export type Fields = { [key: string]: Json }

/** What a host's event means to Cordon. */
export type Moment = 'start' | 'prompt' | 'call' | 'result' | 'failure'

/** How one coding agent talks to its hooks. Each method gives what to print. */
export interface Host {
  events: Record<string, Moment>
  /** The variable in which the host names the project's folder. Without one it is the event's `cwd`. */
  projectVariable?: string
  /** The part of a result that the model sees. */
  result(event: Fields): Json
  refusePrompt(reason: string): Fields
  refuseCall(event: Fields, reason: string): Fields
  /** Puts the question to the person at the keyboard, or gives nothing where no one is sure to be asked. */
  ask?(event: Fields, reason: string): Fields | undefined
  /** Changes a call's arguments without skipping the host's own prompt, or gives nothing where it cannot. */
  replaceArgs?(event: Fields, args: Fields): Fields | undefined
  replaceResult(event: Fields, result: Json): Fields
}

/** A field that the event must have. */
export function textOf(event: Fields, field: string): string {
  const value = event[field]
  if (typeof value !== 'string') throw new CordonError('invalid_request', `the event has no "${field}"`)
  return value
}
