import {
  compileSecrets,
  type Detector,
  findMentions,
  MIN_SECRET_LENGTH,
  mapStrings,
  maskJson,
  removeHidden,
  removeHiddenHtml,
  type Value,
} from '@cordon/inspect'
import { type Json, LIMITS } from '@cordon/protocol'
import type { Contract } from '../policy/contract.ts'
import type { Policy } from '../policy/index.ts'
import { prepared } from '../policy/prepare.ts'
import { BY_VALUE } from '../policy/secrets.ts'
import { authorsIn, type FieldValue, recordsIn, restrictedIn } from './fields.ts'
import { structureOf } from './structure.ts'

/** What a result holds. It is plain data. */
export interface Examination {
  /** Without hidden text, and with secrets masked. */
  result: Json
  /** How many runs of hidden text were removed. */
  hidden: number
  /** The types of what was masked. */
  masked: string[]
  /** False if it is past a limit of the scanners. */
  complete: boolean
  records: FieldValue[]
  authors: Value[]
  /** Addresses, links and paths anywhere in its text. */
  mentions: Value[]
  restricted: string[]
}

/** Mentions only explain verdicts and offer links to follow, so the start of a large result is enough. */
const MENTION_LENGTH = 256 * 1024
const SENDER_LINE = /\b(?:from|sender|author|reply-to)\\?["']?\s?:[^\n@]{0,80}@[\w.-]{1,255}/gi

/** The heavy part of `POST_TOOL`: parse, scan, mask and extract. It knows nothing of the run but its detectors. */
export function examineResult(
  original: Json,
  contract: Contract | undefined,
  policy: Policy,
  detectors: Detector[],
): Examination {
  const format = contract?.result.format ?? 'text'
  let hidden = 0
  const visible = mapStrings(original, (text) => {
    const { text: shown, findings } = removeHidden(text)
    const page = format === 'html' ? removeHiddenHtml(shown) : { text: shown, findings: [] }
    hidden += findings.length + page.findings.length
    return page.text
  })
  const data = contract && hasFields(contract) ? structureOf(visible.value as Json, format) : undefined
  const fields = contract && data !== undefined ? { contract, data } : undefined
  const marked = fields ? restrictedIn(fields.data, fields.contract).filter(isFindable) : []
  const restricted = marked.slice(0, LIMITS.restrictedValues)
  const own =
    restricted.length > 0 ? [compileSecrets(restricted.map((value) => ({ value, type: BY_VALUE.restricted })))] : []
  const masked = maskJson(visible.value, { detectors: [...detectors, ...own], notSecrets: policy.document.notSecrets })
  const text = textOf(data ?? masked.value)
  return {
    result: masked.value as Json,
    hidden,
    masked: [...new Set(masked.findings.map(({ type }) => type))],
    complete: visible.complete && masked.complete && restricted.length === marked.length,
    records: fields ? recordsIn(fields.data, fields.contract, policy) : [],
    authors: [
      ...(fields ? authorsIn(fields.data, fields.contract) : []).map(([, author]) => author),
      ...sendersIn(text),
    ],
    mentions: findMentions(text).slice(0, LIMITS.resultRecords),
    restricted,
  }
}

function hasFields(contract: Contract): boolean {
  const { records, restricted, author } = prepared(contract)
  return records.length + restricted.length > 0 || author !== undefined
}

function isFindable(value: string): boolean {
  return value.length >= MIN_SECRET_LENGTH
}

function textOf(value: unknown): string {
  let all = ''
  mapStrings(value, (text, path) => {
    if (all.length < MENTION_LENGTH) all += `${path.at(-1) ?? ''}: ${text.slice(0, MENTION_LENGTH - all.length)}\n`
    return text
  })
  return all
}

/** Even with no `author` in the contract, text that says who it is from is taken at its word, which only tightens. */
function sendersIn(text: string): Value[] {
  const lines = Array.from(text.matchAll(SENDER_LINE), ([line]) => line).slice(0, LIMITS.resultRecords)
  return lines.length > 0 ? findMentions(lines.join('\n')).filter(({ kind }) => kind === 'email') : []
}
