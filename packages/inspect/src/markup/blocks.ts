import { markdownParser } from '../libraries.ts'
import { matches, type Range } from '../span.ts'

export interface Block extends Range {
  /** A paragraph is any run of lines without a blank one, so a whole list may be one. */
  type: 'fence' | 'paragraph'
}

interface Line extends Range {
  text: string
}

/** Indentation, and the marks of the lists and quotations that a line is in. */
const MARGIN = /^(?:[ \t>]|[*+-](?=[ \t])|\d{1,9}[.)](?=[ \t])){0,200}/
const FENCE = /^(?:(`{3,})([^`]*)|(~{3,})(.*))$/s
/** Clients draw these instead of showing them. */
const DRAWN = /^[{=]|mermaid|svg|vega|plantuml|graphviz|^dot\b|math|latex/i
/** Blocks that only some clients have, and that run on over blank lines: how each begins, and what ends it. */
const LONG_BLOCKS: [begins: RegExp, end: string][] = [
  ...['pre', 'script', 'style', 'textarea'].map((tag): [RegExp, string] => [new RegExp(`^<${tag}`, 'i'), `</${tag}>`]),
  [/^<!--/, '-->'],
  [/^<\?/, '?>'],
  [/^<!\[CDATA\[/, ']]>'],
  [/^<!/, '>'],
  [/^\$\$/, '$$'],
  [/^\\\[/, '\\]'],
]
const DEFINITION = /^\[(?:\\.|[^\]\\])*(?:\]:|\\?$)/
const FRONT_MATTER = /^(?:---|\+\+\+)/
/** The parser has quadratic inputs, so it gets a short outline, and only so many times. */
const OUTLINE = { lines: 200, width: 80, budget: 50_000 }

/**
 * The fences of a Markdown text, and the paragraphs in which backticks mean code. Clients that disagree on one fence
 * disagree on all that follow, so the list ends there.
 */
export function readBlocks(text: string): Block[] {
  const lines = Array.from(matches(`${text}\n`, /([^\r\n]*)(?:\r\n?|\n)/g), ({ 1: line = '', index }): Line => {
    return { text: line, start: index, end: index + line.length }
  })
  const blocks: Block[] = []
  const outline = new Outline()
  let awaited = FRONT_MATTER.exec(text)?.[0]
  let isHtml = false
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line
    const margin = (MARGIN.exec(line.text) as RegExpExecArray)[0]
    const content = line.text.slice(margin.length)
    const fence = FENCE.exec(content)
    const followsBlank = at === 0 || isBlank(lines[at - 1] as Line)
    outline.add(line.text, followsBlank)
    if (fence) {
      const isPlain = /^ {0,3}$/.test(margin) || (followsBlank && /^ +$/.test(margin))
      const last = lastLineOf(lines, at, margin, (fence[1] ?? fence[3]) as string)
      if (awaited || isHtml || last === undefined || !(isPlain || outline.endsInFence())) break
      const closing = lines[last] as Line
      if (!DRAWN.test(((fence[2] ?? fence[4]) as string).trim()))
        blocks.push({ type: 'fence', start: line.start + margin.length, end: closing.end })
      outline.add(closing.text, false)
      at = last
      continue
    }
    // Some parsers let the label, target or title of a link's definition run on into a fence.
    if (DEFINITION.test(content)) break
    const wasOpen = awaited !== undefined
    if (at > 0 || !awaited) awaited = stillAwaited(content, line.text, awaited)
    isHtml = !isBlank(line) && (isHtml || wasOpen || awaited !== undefined || /^<[a-z/!?]/i.test(content))
    if (!isHtml && !awaited && !isBlank(line)) extendParagraph(blocks, line, followsBlank)
  }
  return blocks
}

function isBlank({ text }: Line): boolean {
  return !/[^ \t]/.test(text)
}

function extendParagraph(blocks: Block[], { start, end }: Line, followsBlank: boolean): void {
  const last = blocks.at(-1)
  if (last?.type === 'paragraph' && !followsBlank && start - last.end <= 2) last.end = end
  else blocks.push({ type: 'paragraph', start, end })
}

/** What must still come, after this line, to end a block that only some clients have. */
function stillAwaited(content: string, line: string, awaited: string | undefined): string | undefined {
  const hasEnded = (text: string, end: string): boolean => text.toLowerCase().includes(end)
  if (awaited && !(FRONT_MATTER.test(awaited) ? line.trimEnd() === awaited : hasEnded(line, awaited))) return awaited
  const end = LONG_BLOCKS.find(([begins]) => begins.test(content))?.[1]
  return end && end !== awaited && !hasEnded(content.slice(2), end) ? end : undefined
}

/** Where a fence ends, if every line keeps the first one's margin and nothing but its end looks like its end. */
function lastLineOf(lines: Line[], first: number, margin: string, marker: string): number | undefined {
  const indent = margin.replace(/[^>\t]/g, ' ')
  for (let at = first + 1; at < lines.length; at++) {
    const { text } = lines[at] as Line
    if (text.includes(marker)) return text.replace(/ {1,80}$/, '') === indent + marker ? at : undefined
    if (!text.startsWith(indent) && text.trimEnd() !== indent.trimEnd()) return undefined
    if (!text.startsWith(indent) && /[^ \t>]/.test(text)) return undefined
  }
  return lines.length - 1
}

/** The starts of the lines since the last block at the left margin. They tell whether a fence is really in a list. */
class Outline {
  #lines: string[] = []
  #wasIndented = false
  #budget = OUTLINE.budget

  add(line: string, followsBlank: boolean): void {
    const mayFollowCode = this.#wasIndented && /^\d/.test(line)
    if (followsBlank && !mayFollowCode && /^[^ \t]/.test(line)) this.#lines = []
    if (line.trim()) this.#wasIndented = /^(?: {4}| {0,3}\t)/.test(line)
    if (this.#lines.length <= OUTLINE.lines) this.#lines.push(line.slice(0, OUTLINE.width))
  }

  endsInFence(): boolean {
    this.#budget -= this.#lines.length
    if (this.#lines.length > OUTLINE.lines || this.#budget < 0) return false
    const parser = markdownParser()
    const tokens: ReturnType<typeof parser.parse> = []
    parser.block.parse(this.#lines.join('\n'), parser, {}, tokens)
    // Parsers differ on which lists may follow indented code.
    if (tokens.some(({ type }) => type === 'code_block')) return false
    return tokens.some(({ type, map }) => type === 'fence' && map?.[0] === this.#lines.length - 1)
  }
}
