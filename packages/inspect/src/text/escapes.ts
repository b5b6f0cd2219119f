import { entityDecoder } from '../libraries.ts'
import { floorIndex, holdsAny, matches, type Range } from '../span.ts'
import type { View } from './view.ts'

const HEX = '[0-9a-fA-F]'
const PERCENT = `%[0-7]${HEX}|%[c-fC-F]${HEX}(?:%[89abAB]${HEX}){1,3}`
const JSON_ESCAPE = String.raw`\\(?:u${HEX}{4}|u\{${HEX}{1,5}\}|x${HEX}{2}|\\{7,4096}|[nrt])`
const MARKDOWN_ESCAPE = String.raw`\\[!-/:-@[-\x60{-~]`
const ENTITY = `&(?:#[0-9]{1,32};?|#[xX]${HEX}{1,32};?|[a-zA-Z]{2,32};)`
// Ruling out ASCII first spares most characters the search through the large class.
const INVISIBLE = String.raw`(?![ -~])[\p{DI}\p{Cf}\x00-\x08\x0e-\x1f\x7f]{1,4096}`
const ANY_ESCAPE = new RegExp([PERCENT, JSON_ESCAPE, MARKDOWN_ESCAPE, ENTITY, INVISIBLE].join('|'), 'gu')
const MARKUP_ESCAPE = new RegExp([MARKDOWN_ESCAPE, ENTITY, INVISIBLE].join('|'), 'gu')
const UNPRINTABLE = /[^ -~\t-\r]/
const LETTER_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' }

/** Undoes percent-encoding and JSON, Markdown and HTML escapes, and drops invisible characters, if there are any. */
export function unescapedView(text: string): View | undefined {
  return viewWithout(text, ANY_ESCAPE)
}

/** The text as a reader of rendered Markdown or HTML sees it, if its escapes make that differ. */
export function renderedView(text: string): View | undefined {
  return viewWithout(text, MARKUP_ESCAPE)
}

function viewWithout(text: string, escapes: RegExp): View | undefined {
  if (!holdsAny(text, '%&\\') && !UNPRINTABLE.test(text)) return undefined
  const plain = text.replace(escapes, decode)
  if (plain.length === text.length) return undefined
  let origins: Origins | undefined
  return {
    text: plain,
    locate({ start, end }: Range): Range {
      origins ??= originsOf(text, escapes)
      return { start: source(origins, start).start, end: source(origins, end - 1).end }
    },
  }
}

function decode(written: string): string {
  if (written[0] === '%') {
    const ascii = written.length === 3
    return ascii ? fromHex(written.slice(1)) : Buffer.from(written.replaceAll('%', ''), 'hex').toString()
  }
  if (written[0] === '&') return entityDecoder().decodeHTML(written)
  if (written[0] !== '\\') return ''
  const letter = written[1] as string
  if (letter === 'u' || letter === 'x') return fromHex(written.slice(written[2] === '{' ? 3 : 2))
  return LETTER_ESCAPES[letter] ?? letter
}

function fromHex(digits: string): string {
  return String.fromCodePoint(Number.parseInt(digits, 16))
}

/** For each escape, where its result lies in the view and where it lay in the source. */
interface Origins {
  viewStarts: number[]
  viewEnds: number[]
  starts: number[]
  ends: number[]
}

function originsOf(text: string, escapes: RegExp): Origins {
  const origins: Origins = { viewStarts: [], viewEnds: [], starts: [], ends: [] }
  let lost = 0
  for (const { 0: written, index } of matches(text, escapes)) {
    origins.viewStarts.push(index - lost)
    lost += written.length - decode(written).length
    origins.viewEnds.push(index + written.length - lost)
    origins.starts.push(index)
    origins.ends.push(index + written.length)
  }
  return origins
}

function source({ viewStarts, viewEnds, starts, ends }: Origins, offset: number): Range {
  const last = floorIndex(viewStarts, offset)
  const past = offset - (viewEnds[last] ?? 0)
  const end = ends[last] ?? 0
  return past < 0 ? { start: starts[last] as number, end } : { start: end + past, end: end + past + 1 }
}
