import { escapeControls } from '@cordon/inspect'
import { type DiffLine, type Json, parseJson, stringifyJson } from '@cordon/protocol'
import { diffArrays } from 'diff'

/** Past this many changed lines the search for a short diff stops, and both sides are shown whole. */
const MAX_EDITS = 2000

/** The whole of a definition, marked against the one before it. Both are canonical JSON. */
export function diffDefinitions(before: string | undefined, after: string): DiffLine[] {
  const [old, now] = [before === undefined ? [] : linesOf(parseJson(before), ''), linesOf(parseJson(after), '')]
  const runs = diffArrays(old, now, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: now, added: true, removed: false },
  ]
  return runs.flatMap(({ value, added, removed }) =>
    value.map((text): DiffLine => ({ change: added ? 'added' : removed ? 'removed' : 'kept', text })),
  )
}

/** One value a line, under its key. Strings stay quoted, so that none can pose as another field. */
function linesOf(value: Json, indent: string, label?: string): string[] {
  const head = label === undefined ? [] : [`${indent}${label}`]
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : []
  if (children.length === 0) return [escapeControls([...head, stringifyJson(value)].join(' '))]
  const inner = label === undefined ? indent : `${indent}  `
  const labelOf = (key: string): string => (Array.isArray(value) ? '-' : `${/^[\w$]+$/.test(key) ? key : quote(key)}:`)
  return [...head, ...children.flatMap(([key, child]) => linesOf(child, inner, labelOf(key)))]
}

function quote(key: string): string {
  return escapeControls(stringifyJson(key))
}
