import type { Fingerprint } from '../fingerprint.ts'

const HAS_SCHEME = /^https?:\/\//i
/** With no scheme, `notes.md` could be a host or a file, so an address needs `www.`, a port, a path or a query. */
const BARE_ADDRESS = /^(?:www\.|(?:localhost|[^\s/:?#@.]+(?:\.[^\s/:?#@.]+)+\.?)(?:[/?]|:\d+(?:[/?]|$)))/i

/** The page that a person or a model means by this text, if it is plainly a web address. */
export function pageIn(text: string): string | undefined {
  return HAS_SCHEME.test(text) || BARE_ADDRESS.test(text) ? pageAt(text) : undefined
}

/**
 * One spelling for a page, however a tool was given it or a browser shows it: no scheme, `www.`, fragment, closing
 * slash or campaign tags, and the same escapes and order in every query.
 */
export function pageAt(address: string): string | undefined {
  const url = URL.parse(HAS_SCHEME.test(address) ? address : `https://${address}`)
  if (!url) return undefined
  const query = new URLSearchParams([...url.searchParams].filter(([name]) => !name.startsWith('utm_')))
  query.sort()
  const host = url.hostname.replace(/^www\.(?=.+\.)|\.$/g, '') + (url.port && `:${url.port}`)
  const path = url.pathname.replace(/%[\da-f]{2}/gi, plainEscape).replace(/\/$/, '')
  return host + path + (query.size > 0 ? `?${query}` : '')
}

function plainEscape(escaped: string): string {
  const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16))
  return /[\w.~!$&'()*+,;=:@-]/.test(character) ? character : escaped.toUpperCase()
}

export function withoutQuery(name: string): string {
  return name.replace(/\?.*/s, '')
}

/** A page, and the address without a query, which stands for all of that address's pages. */
export function pageAndAbove(page: string): string[] {
  return page.includes('?') ? [page, withoutQuery(page)] : [page]
}

/** Stands for a page in the log and in events, because a query can hold a token or personal data. */
export function pageId(page: string, fingerprint: Fingerprint): string {
  return fingerprint(`page\n${page}`)
}

export function pageIds(pages: string[], fingerprint: Fingerprint): string[] | undefined {
  return pages.length > 0 ? pages.map((page) => pageId(page, fingerprint)) : undefined
}
