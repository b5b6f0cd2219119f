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
import { mayBeTrusted, prepared } from '../policy/prepare.ts'
import { BY_VALUE } from '../policy/secrets.ts'
import { authorsIn, type FieldValue, holdersIn, recordsIn, restrictedIn } from './fields.ts'
import { structureOf } from './structure.ts'
import { undeclaredIn } from './undeclared.ts'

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
  /** Whole fields that no contract declares, if the result may be trusted. */
  undeclared: FieldValue[]
  /** With `belongsTo`, whose the result is. */
  holders: string[] | undefined
  /** The limit that kept some records from being read. */
  cut: 'resultRecords' | 'resultYamlLength' | undefined
  /** The authors that its contract names. */
  authors: Value[]
  /** Addresses, links and paths anywhere in its text. */
  mentions: Value[]
  restricted: string[]
}

/** Mentions only explain verdicts and offer links to follow, so the start of a large result is enough. */
const MENTION_LENGTH = 256 * 1024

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
  const records = fields ? recordsIn(fields.data, fields.contract, policy) : []
  const isUnparsed =
    format === 'yaml' && typeof visible.value === 'string' && visible.value.length > LIMITS.resultYamlLength
  return {
    result: masked.value as Json,
    hidden,
    masked: [...new Set(masked.findings.map(({ type }) => type))],
    complete: visible.complete && masked.complete && restricted.length === marked.length,
    records: records.slice(0, LIMITS.resultRecords),
    undeclared:
      contract && mayBeTrusted(contract)
        ? undeclaredIn(data ?? anyStructureOf(masked.value as Json, format), records)
        : [],
    holders: contract?.result.belongsTo && (fields ? holdersIn(fields.data, contract) : ['']),
    cut: records.length > LIMITS.resultRecords ? 'resultRecords' : isUnparsed ? 'resultYamlLength' : undefined,
    authors: (fields ? authorsIn(fields.data, fields.contract) : []).map(([, author]) => author),
    mentions: findMentions(text).slice(0, LIMITS.resultRecords),
    restricted,
  }
}

function hasFields(contract: Contract): boolean {
  const { records, writable, restricted, author, belongsTo } = prepared(contract)
  return records.length + writable.length + restricted.length > 0 || author !== undefined || belongsTo !== undefined
}

/** A tool may return JSON as text without its contract saying so. */
function anyStructureOf(result: Json, format: Contract['result']['format']): Json {
  return structureOf(result, format === 'yaml' ? format : 'json') ?? structureOf(result, 'text') ?? null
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
