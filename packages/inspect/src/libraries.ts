import { createRequire } from 'node:module'
import type { MarkdownIt } from 'markdown-it'

const require = createRequire(import.meta.url)

/** Defers `make` until its result is first needed, and keeps the result. */
export function lazy<T>(make: () => T): () => T {
  let made: T | undefined
  return (): T => {
    made ??= make()
    return made
  }
}

// Parsers load on first use: most texts never need one, and short-lived commands should not pay for them all.
export const addressParser = lazy((): typeof import('email-addresses') => require('email-addresses'))
export const entityDecoder = lazy((): typeof import('entities/decode') => require('entities/decode'))
export const publicSuffixes = lazy((): typeof import('tldts') => require('tldts'))
export const htmlParser = lazy((): typeof import('htmlparser2') => require('htmlparser2'))
export const shellParser = lazy((): typeof import('unbash') => require('unbash'))

export const markdownParser = lazy((): MarkdownIt => require('markdown-it')({ html: true }))
