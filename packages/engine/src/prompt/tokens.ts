import { LIMITS } from '@cordon/protocol'

/** One word of a prompt, or one quotation. */
export interface Token {
  /** As written, without the punctuation around it. */
  text: string
  /** In lower case, to compare with the grammar. Empty for a quotation, whose words are never the user's request. */
  word: string
  quoted: boolean
  /** What the punctuation after it does. */
  ends: 'question' | 'sentence' | 'colon' | 'pause' | undefined
  /** How many line breaks come before it. */
  line: number
}

const UNSPACED =
  /[/\\][^\s，。；：！？、]*?(?:\.[a-z]{1,8}(?=\p{Script=Han})|(?![^\s，。；：！？、]))|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]|[，。；：！？、،؟।]/gu
const QUOTATIONS = ["''", '""', '``', '“”', '‘’', '«»', '「」', '„“', '„”', '»«', '『』', '《》'].map(
  ([open, close]) => `${open}(?:[^${close}\\n]|(?<=\\p{L})${close}(?=\\p{L})){1,300}${close}(?![\\p{L}\\p{N}])`,
)
const TOKEN = new RegExp(`[(\\[]?(${QUOTATIONS.join('|')})([^\\s\\p{L}\\p{N}]*)(\\s*)|(\\S+)(\\s*)`, 'gu')
const LIST_NUMBER = /^[ \t]*\d{1,3}[.)](?=[ \t])/gm
const ABBREVIATION = /\b(Mrs?|Ms|Dr|Nr|(?:Inc|Ltd|Corp)(?=\. [^A-Z]))\.(?= )/g
const GROUPED_NUMBER = /\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?\b|\+\d{1,3}(?: \d{2,8}){1,5}\b/g
const OPENERS = '([{<"\'`“‘«„（「*¿¡'
const CLOSERS = ')]}>"\'`”“’»）」…*.,;:!?，。；：！？、،؟।'

/** Splits at white space, and between the characters of scripts that use none. */
export function splitWords(text: string): string[] {
  return spaced(text).split(/\s+/).filter(Boolean)
}

export function foldWord(word: string): string {
  return word.toLowerCase().normalize('NFC').replace(/[’ʼ]/g, "'")
}

/** The words of `text`, without the punctuation around them. */
export function bareWords(text: string): string[] {
  return splitWords(text)
    .map((word) => trim(word)[0])
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
}

/** The words and quotations of a message, up to the limit `promptWords`. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = []
  let line = 0
  for (const [, quotation, after, gap, written, space] of spaced(tidied(text.trim())).matchAll(TOKEN)) {
    const [bare, tail] = quotation ? [quotation.slice(1, -1).trim(), after ?? ''] : trim(written as string)
    const breaksLine = (gap ?? space ?? '').includes('\n')
    const ends = endOf(tail) ?? (breaksLine ? 'pause' : undefined)
    const last = tokens.at(-1)
    if (/[\p{L}\p{N}\p{Sc}/&]/u.test(bare))
      tokens.push({ text: bare, word: quotation ? '' : foldWord(bare), quoted: Boolean(quotation), ends, line })
    else if (last && (last.ends ?? 'pause') === 'pause') last.ends = ends ?? 'pause'
    if (breaksLine) line++
    if (tokens.length === LIMITS.promptWords) break
  }
  return tokens
}

/** Drops the dots that end no sentence, and joins the groups of an account or a phone number. */
function tidied(text: string): string {
  return text
    .replace(LIST_NUMBER, '')
    .replace(ABBREVIATION, '$1')
    .replace(GROUPED_NUMBER, (number) => number.replaceAll(' ', ''))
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

function endOf(tail: string): Token['ends'] {
  if (/[?？؟]/.test(tail)) return 'question'
  if (/[.!;。；！।]/.test(tail)) return 'sentence'
  if (/[:：]/.test(tail)) return 'colon'
  return /[,，、،]/.test(tail) ? 'pause' : undefined
}
