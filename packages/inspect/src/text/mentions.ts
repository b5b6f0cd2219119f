import { type Range, replaceRanges } from '../span.ts'
import { readMailbox } from '../values/email.ts'
import { type PathContext, readPath } from '../values/path.ts'
import { readIban, readPhone } from '../values/read.ts'
import { readUrl } from '../values/url.ts'
import { isValue, type Unreadable, type Value } from '../values/value.ts'
import { findAddresses, UNSPACED, wordsWith } from './addresses.ts'
import { findAccounts, findNumbers } from './numbers.ts'

const NOT_A_PHONE = /^\d{4}-\d\d-\d\d|^\d\d?[.-]\d\d?[.-]\d{4}$|^\d+\.\d+$|^\d{1,3}(?:\.\d{1,3}){3}$/
const RUNS_ON = new RegExp(UNSPACED, 'u')
const NEXT_URL = new RegExp(`(?<=${UNSPACED})https?://[!-~]+`, 'giu')
const QUOTED = /(?<!\w)(?:"([^"\n]{1,260})"|'([^'\n]{1,260})'|`([^`\n]{1,260})`|[“‘]([^“”‘’\n]{1,260})[”’])(?!\w)/g
const PATH_ANCHOR = /[./\\][^\s.]/g
const PATH_DELIMITER = /[()[\]{},;=|“”‘’«»、。，：；]|(?<!\b[A-Za-z]):/
const PATH_START = /^(?:[~.]{0,2}\/[^/]|[A-Za-z]:[\\/]|\\\\)/
const FILE_NAME = /(?:^|[^.])\.(?:[A-Za-z][\w-]{0,15}|7z)$/

/**
 * The mail addresses, URLs, accounts, phone numbers and paths that free text names, each once. Only whole values
 * count: `a@good.example.evil.example` does not name `a@good.example`, nor does a URL name its own parts.
 */
export function findMentions(text: string, context?: PathContext): Value[] {
  const found = new Map<string, Value>()
  const add = (read: Value | Unreadable): void => {
    if (isValue(read)) found.set(`${read.kind} ${read.canonical}`, read)
  }
  const addresses = findAddresses(text)
  for (const { type, text: written, whole } of addresses) {
    if (!whole) continue
    if (/^file:/i.test(written)) add(readPath(written, context))
    else if (type === 'email') add(readMailbox(written))
    else for (const spelling of urlsIn(written)) add(readUrl(spelling))
  }
  // A bare host may just as well be a file name.
  const prose = without(
    text,
    addresses.filter(({ type, text: written }) => type !== 'host' || /^www\.|[?#]/i.test(written)),
  )
  const accounts = findAccounts(prose)
  for (const { start, end } of accounts) add(readIban(prose.slice(start, end)))
  for (const written of phonesIn(without(prose, accounts))) add(readPhone(written))
  for (const written of pathsIn(prose)) add(readPath(written, context))
  return [...found.values()]
}

/**
 * The URLs that one written URL may mean. Scripts without spaces run on from its end, or are part of its path, so both
 * readings count. So does the page that a fragment is on.
 */
function urlsIn(written: string): string[] {
  const end = written.search(RUNS_ON)
  const first = written.slice(0, end).replace(/[.,:;!?]{1,6}$/, '')
  const next = end < 0 || first.includes('?') ? [] : Array.from(written.slice(end).matchAll(NEXT_URL), ([url]) => url)
  const urls = end < 0 || !first.includes('.') ? [written] : [written, first, ...next]
  return urls.flatMap((url) => (url.includes('#') ? [url, url.slice(0, url.indexOf('#'))] : [url]))
}

function without(text: string, ranges: Range[]): string {
  return replaceRanges(text, ranges, () => '\n')
}

function phonesIn(text: string): string[] {
  return findNumbers(text)
    .map(({ start, end }) => text.slice(start, end))
    .filter((written) => !NOT_A_PHONE.test(written))
}

function pathsIn(text: string): Set<string> {
  const paths = new Set<string>()
  const unquoted = text.replace(QUOTED, (quotation) => {
    const inside = quotation.slice(1, -1)
    const rooted = PATH_START.test(inside)
    if (rooted || FILE_NAME.test(inside)) paths.add(inside)
    return rooted ? '\n' : quotation
  })
  for (const [word] of wordsWith(unquoted, PATH_ANCHOR)) {
    for (const piece of word.split(PATH_DELIMITER)) {
      const path = piece.replace(/^['*]{1,4}|(?<=[^./])[.!?'*]{1,6}$|(?<=\/)\.$/g, '')
      if (/[^/\\][/\\]/.test(path) || PATH_START.test(path) || FILE_NAME.test(path)) paths.add(path)
    }
  }
  return paths
}
