import { createReadStream } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { exportAudit, getAuditKeys, getRetention, setRetention } from '@cordon/protocol'
import { type AuditReport, PublicKeys, verifyExport } from '@cordon/service-incident'
import { callOperation, printFields, printText } from '../client.ts'
import type { ClientOptions } from '../options.ts'
import { fileFault, writeOut } from './output.ts'

export async function verify(
  file: string | undefined,
  options: ClientOptions & { keys?: string; anchor?: string },
): Promise<void> {
  const keys = options.keys === undefined ? undefined : await readKeys(options.keys)
  const lines = file === undefined ? fabricLines(options) : fileLines(file)
  const report = await verifyExport(lines, { keys, anchor: options.anchor?.trim() })
  printText(options, report, describe(report))
  if (file !== undefined && !keys)
    console.error('cordon: the keys came from the export itself; pass --keys to rule out a forgery of the whole file')
  if (!report.ok) process.exitCode = 1
}

function describe({ ok, tenant, runs, entries, seals, problems, findings }: AuditReport): string {
  const checked = `${entries} entries in ${runs} chains of tenant ${tenant}, under ${seals} seals`
  if (ok) return `The ledger is whole: ${checked}.`
  const lines = findings.map(({ kind, place, message }) => `${kind.replace('_', ' ')}: ${place}: ${message}`)
  return [...lines, `Verification failed. Problems: ${problems}. Checked ${checked}.`].join('\n')
}

async function readKeys(file: string): Promise<ReturnType<typeof PublicKeys.parse>> {
  const text = await readFile(file, 'utf8').catch((error: unknown) => fileFault('read', file, error))
  try {
    return PublicKeys.parse(JSON.parse(text.trim()))
  } catch {
    return fileFault('read', file, new Error('it is not what "cordon audit keys" prints'))
  }
}

async function* fileLines(file: string): AsyncGenerator<string> {
  try {
    yield* createInterface({
      input: file === '-' ? process.stdin : createReadStream(file),
      crlfDelay: Number.POSITIVE_INFINITY,
    })
  } catch (error) {
    fileFault('read', file, error)
  }
}

async function* fabricPages(options: ClientOptions): AsyncGenerator<string[]> {
  let after: string | undefined
  do {
    const page = await callOperation(options, exportAudit, { after })
    yield page.lines
    after = page.next
  } while (after !== undefined)
}

async function* fabricLines(options: ClientOptions): AsyncGenerator<string> {
  for await (const lines of fabricPages(options)) yield* lines
}

export function exportChains(options: ClientOptions & { out?: string }): Promise<void> {
  async function* chunks(): AsyncGenerator<string> {
    for await (const lines of fabricPages(options)) yield `${lines.join('\n')}\n`
  }
  return writeOut(options.out, chunks())
}

export async function keys(options: ClientOptions): Promise<void> {
  console.log(JSON.stringify((await callOperation(options, getAuditKeys, {})).seal))
}

export async function retention(options: ClientOptions & { evidence?: number; logs?: number }): Promise<void> {
  const [evidenceDays, logDays] = [options.evidence, options.logs].map((days) =>
    days === Number.POSITIVE_INFINITY ? null : days,
  )
  const kept = await (evidenceDays === undefined && logDays === undefined
    ? callOperation(options, getRetention, {})
    : callOperation(options, setRetention, { evidenceDays, logDays }))
  const inWords = (days: number | null): string => (days === null ? 'forever' : `${Number(days.toPrecision(6))} days`)
  printFields(options, kept, { evidence: inWords(kept.evidenceDays), logs: inWords(kept.logDays) })
}
