import type { DiffLine } from '@cordon/protocol'
import {
  approvePins,
  CordonError,
  listPins,
  type PinRef,
  type PinStatus,
  type PinView,
  rejectPins,
} from '@cordon/protocol'
import { callOperation, printRows, printText } from '../client.ts'
import type { ClientOptions } from '../options.ts'

export interface ListOptions extends ClientOptions {
  status: PinStatus | 'all'
}

const MARKS = { added: '+', removed: '-', kept: ' ' }

export async function readAllPins(options: ListOptions, server: string | undefined): Promise<PinView[]> {
  const all: PinView[] = []
  let cursor: string | undefined
  do {
    const page = await callOperation(options, listPins, { status: options.status, server, cursor })
    all.push(...page.pins)
    cursor = page.next
  } while (cursor)
  return all
}

export function renderDiffs(pins: PinView[]): string {
  const render = ({ name, digest, status, replaces, diff }: PinView): string =>
    [
      `${status === 'rejected' ? 'rejected' : replaces ? 'changed' : 'new'} ${name}@${digest}`,
      ...diff.flatMap(linesOf),
    ].join('\n')
  return pins.map(render).join('\n\n')
}

export async function list(server: string | undefined, options: ListOptions): Promise<void> {
  const pins = await readAllPins(options, server)
  const rows = pins.map(({ name, status, digest, decidedBy }) => ({ name, status, by: decidedBy ?? '', digest }))
  printRows(options, { pins }, rows, 'No pins. `cordon pins review` makes them.')
}

export async function diff(server: string | undefined, options: ClientOptions): Promise<void> {
  const pins = await readAllPins({ ...options, status: 'held' }, server)
  printText(options, { pins }, renderDiffs(pins) || 'Nothing is held.')
}

export async function decide(action: 'approve' | 'reject', seen: string[], options: ClientOptions): Promise<void> {
  const output = await callOperation(options, action === 'approve' ? approvePins : rejectPins, {
    pins: seen.map(refOf),
  })
  printText(options, output, `${action === 'approve' ? 'Approved' : 'Rejected'} ${output.decided}.`)
}

function refOf(text: string): PinRef {
  const [, name, digest] = /^(.+)@([0-9a-f]{64})$/.exec(text) ?? []
  if (!name || !digest) throw new CordonError('invalid_request', 'give each as NAME@DIGEST, from "cordon pins diff"')
  return { name, digest }
}

/** A line of a diff, and under a changed one the words that it gained or lost. */
function linesOf({ change, text, marks = [] }: DiffLine): string[] {
  const words = marks.map(([start, end]) => text.slice(start, end).trim()).filter(Boolean)
  return [`  ${MARKS[change]} ${text}`, ...(words.length > 0 ? [`      words ${change}: ${words.join(' … ')}`] : [])]
}
