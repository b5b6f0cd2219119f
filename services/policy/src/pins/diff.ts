import { escapeControls } from '@cordon/inspect'
import { type DiffLine, type Json, parseJson, stringifyJson } from '@cordon/protocol'
import { diffArrays, diffWordsWithSpace } from 'diff'

/** Past this many changed lines the search for a short diff stops, and both sides are shown whole. */
const MAX_EDITS = 2000
/** A line that differs in more words than this is simply another line. */
const MAX_WORD_EDITS = 300

/** The whole of a definition, marked against the one before it. Both are canonical JSON. */
export function diffDefinitions(before: string | undefined, after: string): DiffLine[] {
  const [old, now] = [before === undefined ? [] : linesOf(parseJson(before), ''), linesOf(parseJson(after), '')]
  const runs = diffArrays(old, now, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: now, added: true, removed: false },
  ]
  const blocks = runs.map(({ value, added, removed }) =>
    value.map((text): DiffLine => ({ change: added ? 'added' : removed ? 'removed' : 'kept', text })),
  )
  for (const [place, lines] of blocks.entries()) {
    if (lines[0]?.change !== 'removed' || blocks[place + 1]?.[0]?.change !== 'added') continue
    for (const [index, line] of lines.entries()) markWords(line, blocks[place + 1]?.[index])
  }
  return blocks.flat()
}

/** Marks the words in which two versions of one field differ, so that one changed word in a long text is not missed. */
function markWords(old: DiffLine, now: DiffLine | undefined): void {
  const fieldOf = ({ text }: DiffLine): string | undefined => /^\s*\S+/.exec(text)?.[0]
  if (!now || fieldOf(old) !== fieldOf(now)) return
  const changes = diffWordsWithSpace(old.text, now.text, { maxEditLength: MAX_WORD_EDITS }) ?? []
  for (const [line, other] of [
    [old, 'added'],
    [now, 'removed'],
  ] as const) {
    let at = 0
    for (const { value, added, removed } of changes.filter((change) => !change[other])) {
      if (added || removed) line.marks = [...(line.marks ?? []), [at, at + value.length]]
      at += value.length
    }
  }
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
