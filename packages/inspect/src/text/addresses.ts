import { lazy, publicSuffixes } from '../libraries.ts'
import { matches, type Range } from '../span.ts'

/** A URL, bare host or mail address as written in prose. */
export interface Address extends Range {
  type: 'url' | 'host' | 'email'
  /** Empty if addresses are nested too deeply to tell apart. */
  text: string
  /** False if it is joined to other text, so that a client might link it though the writer named something else. */
  whole: boolean
}

// Scripts written without spaces: an address in them begins and ends where the script changes.
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]`
const addressPattern = (letter: string, unspaced: string, flags: string): RegExp => {
  const label = String.raw`(?:${letter}(?:${letter}|[_\-]){0,62}|${unspaced}{1,63})`
  const host = String.raw`${label}(?:\.${label}){1,126}`
  const email = String.raw`(?<!${letter}['+%_.\-]?)${letter}(?:${letter}|['+%_.\-]){0,63}@${host}`
  const bare = String.raw`(?:(?<!${letter})(?=${letter})|(?<!${unspaced})(?=${unspaced}))${host}(?::\d{1,5})?`
  return new RegExp(`(https?://|(?<![a-z])[a-z][a-z0-9]{1,20}://)|(${email})|${bare}`, flags)
}
const ASCII_ADDRESS = addressPattern('[a-z0-9]', '[]', 'gi')
const UNICODE_ADDRESS = lazy(() => addressPattern(LETTER, UNSPACED, 'giv'))
const ANCHOR = /\.[^\s.]|:\/\//g
const WORD_END = /[\s"<>`]|$/g
const OPENS = new RegExp(String.raw`(?:^|[(\[{,;:=|*“‘«、。，：；（「]|${UNSPACED})['_~]{0,3}$`, 'u')
const JOINED = /^(?:[@\\+%&=$]|\.?[\p{L}\p{N}\p{Cf}](?<![\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]))/u
const URL_STOP = /[()[\]|“”‘’«»、。，；！？（）「」]|[,;'*](?=https?:\/\/|www\.)/gi
const MAY_END_EARLY = /[^\w/?#=&%+:.@-]|[.?:]{2}|[/?#=&%+:.@-]_/
const MAX_NESTING = 8
const CLOSING = ".,;:!?'*_~"
// Country domains that are better known as file types.
const FILE_NAME = /^[^.]+\.(?:md|py|sh|rs|zip|mov|so|ps|tf|pm|mk|am|ml|java)$/i
const ALWAYS_HOST = /^www\.|\.(?:example|onion|localhost)$|^\d{1,3}(?:\.\d{1,3}){3}$/i

/** The runs of text between spaces, quotes and angle brackets that hold a match of the global pattern `anchor`. */
export function* wordsWith(text: string, anchor: RegExp): Generator<[word: string, start: number]> {
  for (let from = 0; ; ) {
    anchor.lastIndex = from
    const hit = anchor.exec(text)
    if (!hit) return
    let start = hit.index
    while (start > from && !endsWord(text.charCodeAt(start - 1))) start--
    WORD_END.lastIndex = hit.index + 1
    from = (WORD_END.exec(text) as RegExpExecArray).index
    yield [text.slice(start, from), start]
  }
}

function endsWord(code: number): boolean {
  if (code > 127) return /\s/.test(String.fromCharCode(code))
  return code <= 32 || code === 34 || code === 60 || code === 62 || code === 96
}

/** Finds addresses in order, each taken to its full length, in the words that hold a match of `anchor`. */
export function findAddresses(text: string, anchor: RegExp = ANCHOR): Address[] {
  const found: Address[] = []
  for (const [word, offset] of wordsWith(text, anchor)) {
    for (const address of addressesIn(word)) {
      found.push({ ...address, start: address.start + offset, end: address.end + offset })
    }
  }
  return found
}

function addressesIn(word: string): Address[] {
  const found: Address[] = []
  const pattern = /[^ -~]/.test(word) ? UNICODE_ADDRESS() : ASCII_ADDRESS
  let outerEnd = 0
  let nesting = 0
  pattern.lastIndex = 0
  for (let match = pattern.exec(word); match; match = pattern.exec(word)) {
    const next = addressAt(word, match)
    if (!next) continue
    nesting = next.start < outerEnd ? nesting + 1 : 0
    outerEnd = Math.max(outerEnd, next.end)
    if (nesting > MAX_NESTING) return [...found, { ...next, type: 'url', text: '', end: word.length, whole: false }]
    const ownHost = nesting > 0 && word.endsWith('://', next.start) && found.at(-1)?.type === 'url'
    if (!ownHost) found.push(nesting > 0 ? { ...next, whole: false } : next)
    // A client that does not link this address, or ends it early, may link one inside it.
    const linkedByAll = next.type === 'url' && (next.start === 0 || word[next.start - 1] === '(')
    if (linkedByAll && !MAY_END_EARLY.test(next.text)) pattern.lastIndex = Math.max(next.end, pattern.lastIndex)
  }
  return found
}

function addressAt(word: string, match: RegExpExecArray): Address | undefined {
  const start = match.index
  let end = start + match[0].length
  const lead = word.slice(Math.max(0, start - 5), start)
  // What looks like a last label may be the start of a URL: `see.https://…`.
  if (!match[1] && word.startsWith('://', end)) {
    const scheme = /https?$/i.exec(match[0])
    if (scheme) return address('url', word, start + scheme.index, urlEnd(word, end), false)
  }
  const hasPath = /^[/?#][^.,;:!?]/.test(word.slice(end, end + 2))
  const type = match[1] ? 'url' : match[2] && !hasPath && !lead.endsWith('//') ? 'email' : 'host'
  if (type === 'host' && !isHost(match[0], hasPath, lead)) return undefined
  if (type === 'url' || hasPath) end = urlEnd(word, end)
  else while ('_-'.includes(word[end - 1] as string)) end--
  if (type === 'url' && end <= start + match[0].length) return undefined
  // An underscore is emphasis only if it closes too; otherwise it belongs to another name.
  const opens = OPENS.test(lead) && (!/[_~]$/.test(lead) || word[end] === lead.at(-1))
  return address(type, word, start, end, opens && !JOINED.test(word.slice(end, end + 3)))
}

function address(type: Address['type'], word: string, start: number, end: number, whole: boolean): Address {
  return { type, text: word.slice(start, end), start, end, whole }
}

function isHost(authority: string, hasPath: boolean, lead: string): boolean {
  const name = authority.replace(/:\d+$|(?<=[^_-])[_-]+$/, '').toLowerCase()
  if (lead.endsWith('//') || ALWAYS_HOST.test(name)) return true
  if (!hasPath && (FILE_NAME.test(name) || lead.endsWith('/'))) return false
  return publicSuffixes().parse(name, { extractHostname: false, validateHostname: false }).isIcann === true
}

/** A URL in prose ends before a bracket that it did not open, and before closing punctuation. */
function urlEnd(word: string, from: number): number {
  let end = word.length
  let depth = 0
  for (const { 0: stop, index } of matches(word, URL_STOP, from)) {
    if (stop === '(' || stop === '[') depth++
    else if ((stop === ')' || stop === ']') && depth > 0) depth--
    else end = index
    if (/^[([](?:https?:\/\/|www\.)/i.test(word.slice(index, index + 9))) end = index
    if (end === index) break
  }
  while (end > from && CLOSING.includes(word[end - 1] as string)) end--
  return end
}
