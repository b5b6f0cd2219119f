import { LIMITS } from '@cordon/protocol/limits'
import { markdownParser } from '../libraries.ts'
import { matches, type Range, replaceRanges } from '../span.ts'

/** Clients draw these instead of showing them. */
const DRAWN = /mermaid|svg|vega|plantuml|graphviz|^dot\b|math|latex|markdown|^md\b|[{=]/i
const CODE_SPAN = /(?<=^|[\s(*_])`[^`|\r\n]+`(?!`)/g
const PARAGRAPH = /(?:[^\n]|\n(?![ \t\r]*\n))+/g
/** Syntax that some clients have and others lack, and that can swallow the backtick which opens code. */
const SPANS_BLOCKS = /<[a-z!?/]|\$\$|\\[[(]|^(?:---|\+\+\+)/i
const SPANS_TEXT = /[`$]|\][(:[]/

/** The ranges that every Markdown client shows as code, in order. Where clients could differ, there are none. */
export function certainCode(text: string): Range[] {
  // Markdown parsers have quadratic inputs.
  if (text.length > LIMITS.answerCodeLength || !/`|~~~/.test(text)) return []
  const fences = fencesOf(text)
  const prose = blank(text, fences)
  const spans = Array.from(matches(prose, PARAGRAPH)).flatMap(spansOf)
  if (SPANS_BLOCKS.test(blank(prose, spans))) return []
  return fences.concat(spans).sort((a, b) => a.start - b.start)
}

function blank(text: string, ranges: Range[]): string {
  return replaceRanges(text, ranges, ({ start, end }) => ' '.repeat(end - start))
}

/** Closed fences at the left margin, which need no agreement on lists and quotations. */
function fencesOf(text: string): Range[] {
  const lines = [0, ...Array.from(matches(text, /\r\n?|\n/g), (match) => match.index + match[0].length)]
  const parser = markdownParser()
  const tokens: ReturnType<typeof parser.parse> = []
  parser.block.parse(text.replace(/\r\n?/g, '\n'), parser, {}, tokens)
  return tokens.flatMap(({ type, map, markup, info }) => {
    if (type !== 'fence' || !map || DRAWN.test(info.trim())) return []
    const start = lines[map[0]] as number
    const block = text.slice(start, lines[map[1]]).trimEnd()
    const plain = block.startsWith(markup) && block.endsWith(`\n${markup}`)
    return plain && block.split(markup).length === 3 ? [{ start, end: start + block.length }] : []
  })
}

function spansOf({ 0: paragraph, index }: RegExpExecArray): Range[] {
  if (SPANS_TEXT.test(paragraph.replace(CODE_SPAN, ' '))) return []
  return Array.from(matches(paragraph, CODE_SPAN), (span) => {
    return { start: index + span.index, end: index + span.index + span[0].length }
  })
}
