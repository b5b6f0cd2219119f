import { LIMITS } from '@cordon/protocol'

/** One word of a prompt, or one quotation. */
export interface Token {
  /** As written, without the punctuation around it. */
  text: string
  /** In lower case, to compare with the grammar. Empty for a quotation, whose words are never the user's request. */
  word: string
  quoted: boolean
  /** The punctuation after it ends a sentence, leaves a pause, or breaks the line. */
  ends: 'sentence' | 'pause' | 'line' | undefined
}

const UNSPACED =
  /[/\\][^\s，。；：！？、]*|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]|[，。；：！？、]/gu
const QUOTATIONS = ["''", '""', '``', '“”', '‘’', '«»', '「」'].map(
  ([open, close]) => `${open}(?:[^${close}\\n]|(?<=\\p{L})${close}(?=\\p{L})){1,300}${close}(?![\\p{L}\\p{N}])`,
)
const TOKEN = new RegExp(`[(\\[]?(${QUOTATIONS.join('|')})([^\\s\\p{L}\\p{N}]*)(\\s*)|(\\S+)(\\s*)`, 'gu')
const OPENERS = '([{<"\'`“‘«*'
const CLOSERS = ')]}>"\'`”’»*.,;:!?，。；：！？、'

/** Splits at white space, and between the characters of scripts that use none. */
export function splitWords(text: string): string[] {
  return spaced(text).split(/\s+/).filter(Boolean)
}

/** The words of `text`, without the punctuation around them. */
export function bareWords(text: string): string[] {
  return splitWords(text)
    .map((word) => trim(word)[0])
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
}

export function tokenise(text: string): Token[] {
  const tokens: Token[] = []
  for (const [, quotation, after, gap, written, space] of spaced(text).matchAll(TOKEN)) {
    const [bare, tail] = quotation ? [quotation.slice(1, -1).trim(), after ?? ''] : trim(written as string)
    const ends = endOf(tail, gap ?? space ?? '')
    const last = tokens.at(-1)
    if (/[\p{L}\p{N}\p{Sc}/&]/u.test(bare))
      tokens.push({ text: bare, word: quotation ? '' : bare.toLowerCase(), quoted: Boolean(quotation), ends })
    else if (last) last.ends ??= ends ?? 'pause'
    if (tokens.length === LIMITS.promptWords) break
  }
  return tokens
}

/** A path or a URL stays whole, or its first part would seem to be named. */
function spaced(text: string): string {
  return text.replace(UNSPACED, (found) => (/^[/\\]/.test(found) ? found : ` ${found} `))
}

function trim(written: string): [bare: string, tail: string] {
  let [start, end] = [0, written.length]
  while (start < end && OPENERS.includes(written[start] as string)) start++
  while (end > start && CLOSERS.includes(written[end - 1] as string)) end--
  if (written[end] === ')' && /\([^()]*$/.test(written.slice(Math.max(start, end - 256), end))) end++
  return [written.slice(start, end), written.slice(end)]
}

function endOf(tail: string, space: string): Token['ends'] {
  if (/[.!?;。；！？]/.test(tail)) return 'sentence'
  if (space.includes('\n')) return 'line'
  return /[,，、]/.test(tail) ? 'pause' : undefined
}
