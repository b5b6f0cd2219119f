import { escapeControls } from '@cordon/inspect'
import { CordonError, type Operation, stringifyJson } from '@cordon/protocol'
import { localFabricFile, readLocalFabric } from '@cordon/protocol/local'
import { operationsClient } from '@cordon/sdk/operations'
import type { z } from 'zod'
import type { ClientOptions } from './options.ts'

type Output = Pick<ClientOptions, 'json'>

/** Performs an operation on the running fabric. By itself it only ever finds a runtime's credential. */
export function callOperation<Input extends z.ZodObject, Result extends z.ZodType>(
  options: ClientOptions,
  operation: Operation<Input, Result>,
  input: z.input<Input>,
): Promise<z.output<Result>> {
  const local = readLocalFabric(localFabricFile())
  const url = options.url || process.env.CORDON_URL || local?.http
  if (!url) throw new CordonError('unavailable', 'no fabric runs here; start one with `cordon up`, or set CORDON_URL')
  if (!/^https?:/i.test(url))
    throw new CordonError('invalid_setting', "this command needs the fabric's HTTP address in CORDON_URL")
  const here = url === local?.http ? local : undefined
  const token =
    options.token || process.env.CORDON_TOKEN || (operation.roles.includes('runtime') ? here?.token : undefined)
  if (token) return operationsClient({ url, token }).call(operation, input)
  const role = operation.roles.find((name) => name !== 'runtime') ?? 'runtime'
  const command = `cordon token --data ${here?.data ?? 'DIR'} --tenant ${here ? 'local' : 'TENANT'} --role ${role} --subject YOU`
  throw new CordonError(
    'unauthenticated',
    `this needs the role ${operation.roles.join(' or ')}:\n  export CORDON_TOKEN=$(${command})`,
  )
}

/** Prints `value` as JSON if that was asked for, and else the text, in which nothing can steer the terminal. */
export function printText({ json }: Output, value: unknown, text: string): void {
  console.log(json ? stringifyJson(value) : text.split('\n').map(escapeControls).join('\n'))
}

export function printRows(options: Output, value: unknown, rows: Record<string, unknown>[], empty: string): void {
  const names = Object.keys(rows[0] ?? {})
  const lines = [names.map((name) => name.toUpperCase()), ...rows.map((row) => names.map((name) => cell(row[name])))]
  printText(options, value, rows.length > 0 ? table(lines) : empty)
}

export function printFields(options: Output, value: unknown, fields: object = value as object): void {
  const given = Object.entries(fields).filter(([, field]) => field !== undefined)
  printText(options, value, table(given.map(([name, field]) => [`${name}:`, cell(field)])))
}

function cell(value: unknown): string {
  const text = typeof value === 'object' && value !== null ? stringifyJson(value) : String(value ?? '')
  return escapeControls(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t')
}

function table(lines: string[][]): string {
  const widths = (lines[0] ?? []).map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)))
  const pad = (line: string[]): string =>
    line.map((text, column) => (column + 1 < line.length ? text.padEnd(widths[column] as number) : text)).join('  ')
  return lines.map(pad).join('\n')
}
