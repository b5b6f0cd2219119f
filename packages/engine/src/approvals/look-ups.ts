import type { Reason } from '@cordon/protocol'
import type { Call } from '../call/call.ts'
import { allowsTool } from '../profile.ts'
import type { RunState } from '../state/index.ts'
import type { Context } from '../step.ts'

const NAMED = 3

/** The reading tools whose records could ground what a held call lacks. The names are the policy's, so a model may see them. */
export function lookUpsFor(call: Call, reasons: Reason[], { run }: RunState, { policy }: Context): string[] {
  const loose = new Set(reasons.filter(({ code }) => code === 'ungrounded').map(({ path }) => path))
  const wanted = call.arguments.flatMap(({ path, contract, values }) => {
    const from = contract?.from ?? call.contract?.from ?? ['record']
    if (!loose.has(path) || !(from.includes('record') || from.includes('vetted'))) return []
    const unrecorded = values.filter(({ origin }) => origin === 'model' || origin === 'seen')
    return unrecorded.map(({ kind }) => ({ kind, vetted: !from.includes('record') }))
  })
  if (wanted.length === 0) return []
  const readers = [...policy.tools].filter(
    ([name, { sink, result }]) =>
      sink === 'NONE' &&
      Object.values(result.records)
        .flat()
        .some((field) => wanted.some(({ kind, vetted }) => field.kind === kind && (field.vetted || !vetted))) &&
      allowsTool(run, name, policy),
  )
  return readers.slice(0, NAMED).map(([name]) => name)
}
