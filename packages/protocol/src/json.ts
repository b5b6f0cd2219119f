import { parse as parseLossless } from 'lossless-json'
import { configure } from 'safe-stable-stringify'
import { CordonError, quotable } from './errors.ts'
import { LIMITS } from './limits.ts'

/** A JSON value. An integer that a double cannot hold is a `bigint`, so that it keeps its digits. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json }

/** Whether a value is an object with fields, and so neither null nor a list. */
export function isObject(value: unknown): value is { [key: string]: Json } {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

const LARGEST_SAFE_DIGITS = 15
const sorted = configure({ deterministic: true, circularValue: TypeError })
const unsorted = configure({ deterministic: false, circularValue: TypeError })

/**
 * Parses JSON so that it has one reading only: duplicate keys, `__proto__` and nesting past the limit are refused,
 * and large integers keep their digits.
 */
export function parseJson(text: string, { maxDepth = LIMITS.jsonDepth }: { maxDepth?: number } = {}): Json {
  const hasLongNumber = survey(text, maxDepth)
  try {
    const value = JSON.parse(text)
    return hasLongNumber ? (parseLossless(text, null, exactNumber) as Json) : value
  } catch (error) {
    if (error instanceof CordonError) throw error
    const position = /position \d+/.exec(String(error))
    throw new CordonError('invalid_json', `the body is not valid JSON${position ? ` at ${position[0]}` : ''}`)
  }
}

/** JSON text on one line. NUL and lone surrogates come out as escapes, so Postgres can store it. */
export function stringifyJson(value: unknown): string {
  try {
    return JSON.stringify(value)
  } catch {
    // The native writer is several times faster, but refuses a bigint.
    return unsorted(value) as string
  }
}

/** JSON text with sorted keys, to take digests of. */
export function canonicalJson(value: unknown): string {
  return sorted(value) as string
}

/** For JSON that the fabric wrote itself, which may wrap a body that was nested right up to the limit. */
export function parseOwnJson(text: string): Json {
  return parseJson(text, { maxDepth: 2 * LIMITS.jsonDepth })
}

function exactNumber(digits: string): number | bigint {
  const value = Number(digits)
  if (digits.length <= LIMITS.numberLength) {
    if (!Number.isSafeInteger(value) && /^-?\d+$/.test(digits)) return BigInt(digits)
    if (Number.isFinite(value)) return value
  }
  throw new CordonError('invalid_json', 'a number is out of range')
}

/** Checks what `JSON.parse` lets through, in one pass, and says whether a number may not fit a double. */
function survey(text: string, maxDepth: number): boolean {
  const open: (Set<string> | undefined)[] = []
  let [stringStart, stringEnd, digits, hasLongNumber] = [0, 0, 0, false]
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string
    if (char >= '0' && char <= '9') {
      hasLongNumber ||= ++digits > LARGEST_SAFE_DIGITS
      continue
    }
    if (digits > 0 && (char === 'e' || char === 'E')) hasLongNumber = true
    digits = 0
    if (char === '"') {
      stringStart = at
      stringEnd = at = closingQuote(text, at)
    } else if (char === ':') {
      addKey(open.at(-1), text.slice(stringStart + 1, stringEnd))
      stringStart = stringEnd
    } else if (char === '}' || char === ']') open.pop()
    else if ((char === '{' || char === '[') && open.push(char === '{' ? new Set() : undefined) > maxDepth)
      throw new CordonError('too_deep', `the body is nested deeper than the limit of ${maxDepth} levels`)
  }
  return hasLongNumber
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text[before] === '\\') before--
    if ((at - before) % 2 === 1) return at
  }
  return text.length
}

function addKey(keys: Set<string> | undefined, written: string): void {
  const key = written.includes('\\') ? (parseJson(`"${written}"`) as string) : written
  if (key === '__proto__') throw new CordonError('invalid_json', 'the key "__proto__" is not allowed', { path: key })
  if (keys?.has(key)) {
    const path = quotable(key)
    throw new CordonError('duplicate_key', `duplicate key ${JSON.stringify(path)} in one object`, { path })
  }
  keys?.add(key)
}
