import { matches, type Range } from '../span.ts'
import { readBlocks } from './blocks.ts'

const BACKTICKS = /`+/g
const TABLE = /^[ \t>|:-]*$/

const OPEN_TAG = /<[a-z!?/]/i
const CLOSED = /<\/?[a-z][\w:/.?#%&=@-]*(?:, ?\w+)* ?\/?>|\]\([^\s()<>"'\\]*\)|\\\([^\\]*\\\)/gi
const OPEN = /\][(:[]|\\[[(]|\\$/
const BARE_LINK = /:\/\/|www\.|@|\w\.\w+[/?#:]/i

/** The ranges that every Markdown client shows as code, in order. From where clients could differ, there are none. */
export function certainCode(text: string): Range[] {
  if (!/`|~~~/.test(text)) return []
  return readBlocks(text).flatMap((block) =>
    block.type === 'fence' ? [block] : spansOf(text.slice(block.start, block.end), block.start),
  )
}

/** Reads a paragraph from the left, up to the first backtick that some client may not take for the start of code. */
function spansOf(paragraph: string, offset: number): Range[] {
  const spans: Range[] = []
  const mayBeTable = paragraph.includes('|') && paragraph.split(/[\r\n]/).some((line) => TABLE.test(line))
  const lastDollar = paragraph.lastIndexOf('$')
  let opening: RegExpExecArray | undefined
  let done = 0
  for (const run of matches(paragraph, BACKTICKS)) {
    if (!opening) opening = run
    else if (run[0] === opening[0]) {
      const before = paragraph.slice(done, opening.index)
      const code = paragraph.slice(opening.index, run.index)
      const mayBeMaths = lastDollar > opening.index && before.includes('$')
      if (mayBeMaths || swallows(before) || /[\r\n]/.test(code) || (mayBeTable && code.includes('|'))) break
      done = run.index + run[0].length
      spans.push({ start: offset + opening.index, end: offset + done })
      opening = undefined
    }
  }
  return spans
}

/** Whether prose may end inside a tag, a link, maths or an escape, any of which would swallow the next backtick. */
function swallows(prose: string): boolean {
  const rest = prose.replace(CLOSED, ' ')
  return OPEN_TAG.test(rest) || OPEN.test(rest) || BARE_LINK.test(prose.split(/\s/).at(-1) as string)
}
