export const code = (text) => `\`${text}\``
export const number = (value) => value.toLocaleString('en-US')
export const capital = (text) => text[0].toUpperCase() + text.slice(1)
export const blocks = (...parts) => parts.flat(Infinity).filter(Boolean).join('\n\n')

/** A table without its empty columns, or nothing if it has no rows. */
export function table(head, rows) {
  const kept = (cells) => cells.filter((_, column) => rows.some((row) => row[column]))
  const line = (cells) => `| ${kept(cells).map(cell).join(' | ')} |`
  return rows.length === 0 ? '' : [head, head.map(() => '---'), ...rows].map(line).join('\n')
}

function cell(text = '') {
  return text.replaceAll('|', '\\|').replace(/\s+/g, ' ')
}

/** The anchor that GitHub gives a heading. */
export function anchorOf(heading) {
  const text = heading.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').toLowerCase()
  return text.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-')
}

export const linkTo = (heading, text = heading) => `[${text}](#${anchorOf(heading)})`
